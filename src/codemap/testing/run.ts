import { closeSync, fstatSync, openSync, readSync } from 'node:fs'
import { join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { execa } from 'execa'
import { decode, scratchFolder } from '../../files.ts'
import { type Repo, withoutGitVariables } from '../../git/repo.ts'
import { killGroup, superviseGroup } from '../../process-group.ts'
import { redact } from '../../secrets/redact.ts'
import type { TestCommand } from '../changes/report.ts'

export interface TestRun {
  /** As `TestCommand.shown`. */
  command: string
  /** `not-run`: the program could not start, or no time was left. */
  result: 'passed' | 'failed' | 'timed-out' | 'not-run'
  ms: number
  /** The end of what it printed, with secrets masked, or why it did not run. */
  output: string
}

export interface RunOptions {
  /** For all the commands together. */
  seconds: number
  /** Called before each command, whose output then goes to standard error and is not kept. */
  echo?(command: TestCommand): void
}

const KEPT_BYTES = 8192

/** Runs the commands in turn, in the work tree, with no shell and no input. */
export async function runTests(repo: Repo, commands: TestCommand[], { seconds, echo }: RunOptions): Promise<TestRun[]> {
  const deadline = Date.now() + seconds * 1000
  const runs: TestRun[] = []
  for (const command of commands) {
    const started = Date.now()
    if (started < deadline) echo?.(command)
    const ending: Ending =
      started < deadline
        ? await runOne(repo, command, deadline - started, echo !== undefined)
        : { result: 'not-run', output: 'no time was left' }
    runs.push({ command: command.shown, ms: Date.now() - started, ...ending })
  }
  return runs
}

type Ending = Pick<TestRun, 'result' | 'output'>

async function runOne(repo: Repo, { cwd, argv }: TestCommand, ms: number, live: boolean): Promise<Ending> {
  const [program = '', ...args] = argv
  // A pipe would stay open for as long as any server that a test left behind.
  const log = openSync(join(scratchFolder(), 'output'), 'a+')
  // execa takes any descriptor, though its types stop at 9.
  const sink = (live ? 2 : log) as 2
  const child = execa(program, args, {
    cwd: join(repo.root, cwd),
    env: withoutGitVariables(repo.env),
    extendEnv: false,
    stdio: ['ignore', sink, sink],
    detached: true,
    reject: false,
  })
  const { result, late } = await superviseGroup(child, ms)
  killGroup(child.pid)
  const output = tailOf(log)
  closeSync(log)
  if (child.pid === undefined) return { result: 'not-run', output: `could not start ${program} (${result.code})` }
  return { result: late ? 'timed-out' : result.failed ? 'failed' : 'passed', output }
}

function tailOf(file: number): string {
  // More is read than kept, so that a secret across the cut is still recognised.
  const bytes = Buffer.alloc(2 * KEPT_BYTES)
  const length = readSync(file, bytes, { position: Math.max(fstatSync(file).size - bytes.length, 0) })
  return redact(stripVTControlCharacters(decode(bytes.subarray(0, length)))).slice(-KEPT_BYTES)
}
