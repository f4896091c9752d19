import { closeSync, openSync } from 'node:fs'
import { join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import type { Workspace } from '../../config/load.ts'
import { readText, scratchFolder } from '../../files.ts'
import { withoutGitVariables } from '../../git/repo.ts'
import { toolPath } from '../../jobs/environment.ts'
import { runProcess } from '../../jobs/process.ts'
import { supervise } from '../../jobs/supervisor.ts'
import { scrub } from '../../providers/scrub.ts'
import type { TestRun } from '../../records/agent.ts'
import type { Work } from './work.ts'

export interface Tested extends TestRun {
  /** The start and end of what a failing run printed, redacted. */
  output?: string
}

interface TestCommand {
  /** For `sh`. */
  line: string
  /** From the root. */
  folder: string
}

const [HEAD_SHOWN, TAIL_SHOWN] = [1500, 3000]
// A secret that lies across a cut must be seen whole to be masked.
const MOST_SCANNED = 100_000

/** Runs the tests that the work calls for, up to the first command that fails. `deadline` is a time in milliseconds. */
export async function testWork(workspace: Workspace, work: Work, deadline: number): Promise<Tested> {
  const commands = await commandsFor(workspace, work)
  if (typeof commands === 'string') return { status: 'not-run', detail: commands }
  const runs: Tested[] = []
  for (const command of commands) {
    const run = await runCommand(workspace, command, deadline)
    if (run.status === 'failed') return run
    runs.push(run)
  }
  const unrun = runs.find(({ status }) => status === 'not-run')
  return unrun ?? { status: 'passed', detail: runs.map(({ detail }) => detail).join(', ') }
}

/** The commands, or why there are none. */
async function commandsFor({ settings }: Workspace, { paths }: Work): Promise<TestCommand[] | string> {
  const line = settings.get('CCG_SUPERVISOR_TEST')
  if (paths.size === 0) return 'no file changed'
  if (line) return line === 'none' ? 'CCG_SUPERVISOR_TEST is none' : [{ line, folder: '' }]
  return 'no test was found for the change, and CCG_SUPERVISOR_TEST is not set'
}

async function runCommand({ repo, settings }: Workspace, command: TestCommand, deadline: number): Promise<Tested> {
  const { line, folder } = command
  const log = join(scratchFolder(), 'output')
  const output = openSync(log, 'w')
  // CI keeps runners out of watch mode. An agent that a test starts must not be supervised in turn.
  const env = { ...withoutGitVariables(repo.env), PATH: toolPath(repo, folder), CI: 'true', CCG_SUPERVISING: '1' }
  const streams = { stdin: undefined, stdout: output, stderr: output, onTerminal: false }
  const watcher = supervise(repo)
  const launch = { args: ['-c', line], cwd: join(repo.root, folder), env, deadline, ...streams }
  const { failure, stopped } = await runProcess(launch, watcher)
  watcher.dismiss()
  closeSync(output)
  if (watcher.signal.aborted) throw new Error('it was interrupted')

  const shown = scrub(settings, `\`${line}\`${folder && ` in ${folder}`}`)
  if (!failure) return { status: 'passed', detail: shown }
  const status = stopped || failure === 'command not found' ? 'not-run' : 'failed'
  const text = stripVTControlCharacters(readText(log) ?? '')
  const masked = scrub(settings, ends(text, MOST_SCANNED, MOST_SCANNED))
  return { status, detail: `${shown}: ${failure}`, output: ends(masked, HEAD_SHOWN, TAIL_SHOWN).trim() }
}

const ends = (text: string, head: number, tail: number): string =>
  text.length > head + tail ? `${text.slice(0, head)}\n[cut]\n${text.slice(-tail)}` : text
