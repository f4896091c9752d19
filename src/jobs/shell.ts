// Runs the commands of jobs.
import { closeSync, existsSync, fstatSync, openSync, readSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratchFolder } from '../files.ts'
import { openKeyboard } from '../terminal/tty.ts'
import { batches, type Command } from './command.ts'
import { hookArguments, jobEnvironment } from './environment.ts'
import type { HookCall, Job, Outcome } from './job.ts'
import { type Launch, runProcess } from './process.ts'
import type { Supervisor } from './supervisor.ts'

export interface Shell {
  /** Runs the job's command on its files, one batch after another. */
  run(job: Job, command: Command, files: string[]): Promise<Outcome>
  /** Runs one of the job's side commands, for its status and standard output. */
  ask(job: Job, script: string): Promise<Outcome>
}

const STDERR = 2
const SHOWN_BYTES = 1024 * 1024

export function createShell(call: HookCall, supervisor: Supervisor): Shell {
  let folder: string | undefined
  let count = 0
  const scratchFile = (): string => {
    folder ??= scratchFolder()
    return join(folder, String(count++))
  }

  // Streams are files: with pipes, a daemon that a job leaves behind would keep the commit waiting.
  function input({ config }: Job): Launch['stdin'] {
    if (!call.stdin) return config.interactive ? openKeyboard() : undefined
    const path = scratchFile()
    writeFileSync(path, call.stdin)
    return openSync(path, 'r')
  }

  async function execute(job: Job, script: string, lists: string[][], forAnswer: boolean): Promise<Outcome> {
    const cwd = join(call.repo.root, job.folder)
    if (!existsSync(cwd)) return { failure: `no folder ${job.folder}`, output: '' }
    const { timeout, interactive } = job.config
    const deadline = timeout && Date.now() + timeout * 1000
    const env = jobEnvironment(call, job)
    const onTerminal = Boolean(interactive) && !forAnswer
    const log = openSync(scratchFile(), 'a+')
    const stdout = onTerminal ? STDERR : log
    let failure: string | undefined
    for (const words of lists) {
      const streams = { stdin: input(job), stdout, stderr: forAnswer ? STDERR : stdout }
      const args = ['-c', script, job.name, ...words]
      const ending = await runProcess({ args, cwd, env, ...streams, onTerminal, deadline }, supervisor)
      failure = ending.failure ?? failure
      if (ending.stopped) break
    }
    return { failure, output: readTail(log, forAnswer ? Number.POSITIVE_INFINITY : SHOWN_BYTES) }
  }

  return {
    run(job, { script, takesFiles }, files) {
      const lists = takesFiles ? batches(files.map((file) => file.slice(job.folder.length))) : [hookArguments(call)]
      return execute(job, script, lists, false)
    },
    ask: (job, script) => execute(job, script, [hookArguments(call)], true),
  }
}

function readTail(log: number, limit: number): string {
  const { size } = fstatSync(log)
  const tail = Buffer.alloc(Math.min(size, limit))
  readSync(log, tail, 0, tail.length, size - tail.length)
  closeSync(log)
  return (size > limit ? '[earlier output left out]\n' : '') + tail.toString()
}
