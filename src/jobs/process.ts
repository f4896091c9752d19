// Not execa: it would add a tenth to a commit with quick jobs, and signal only the shell, not its group.
import { spawn } from 'node:child_process'
import { closeSync } from 'node:fs'
import { killGroup } from '../process-group.ts'
import type { Supervisor } from './supervisor.ts'

export interface Launch {
  /** For `sh`. */
  args: string[]
  cwd: string
  env: NodeJS.ProcessEnv
  /** A descriptor, closed here. */
  stdin: number | undefined
  stdout: number
  stderr: number
  /** It stays in our process group, since only that one may read the terminal. */
  onTerminal: boolean
  deadline: number | undefined
}

export interface Ending {
  failure?: string
  /** We ended it. */
  stopped: boolean
}

export const INTERRUPTED = 'interrupted'

const GRACE_MS = 1000
const NOT_FOUND = 127

/** Runs a shell in a process group of its own, so that a timeout or Ctrl-C ends all that it started. */
export async function runProcess(launch: Launch, { signal, watch }: Supervisor): Promise<Ending> {
  if (signal.aborted) return { failure: INTERRUPTED, stopped: true }
  const { args, cwd, env, stdin, stdout, stderr, onTerminal, deadline } = launch
  const child = spawn('sh', args, { cwd, env, detached: !onTerminal, stdio: [stdin ?? 'ignore', stdout, stderr] })
  const ended = new Promise<number | string | null>((resolve) => {
    child.once('exit', (code, name) => resolve(code ?? name)).once('error', ({ message }) => resolve(message))
  })
  if (stdin !== undefined) closeSync(stdin)
  const { pid } = child
  if (pid === undefined) return { failure: `could not start: ${await ended}`, stopped: true }

  const send = (name: NodeJS.Signals): void => void (onTerminal ? child.kill(name) : killGroup(pid, name))
  const timers: NodeJS.Timeout[] = []
  let stoppedFor: string | undefined
  const stop = (reason: string): void => {
    stoppedFor ??= reason
    send('SIGTERM')
    timers.push(setTimeout(send, GRACE_MS, 'SIGKILL'))
  }
  const interrupt = (): void => stop(INTERRUPTED)
  if (deadline) timers.push(setTimeout(stop, Math.max(deadline - Date.now(), 0), 'timed out'))
  signal.addEventListener('abort', interrupt)
  const unwatch = watch(pid)

  const status = await ended
  // What is left of the group must not write to a file after we have put it back.
  if (stoppedFor) send('SIGKILL')
  unwatch()
  signal.removeEventListener('abort', interrupt)
  for (const timer of timers) clearTimeout(timer)
  return { failure: stoppedFor ?? describe(status), stopped: stoppedFor !== undefined }
}

function describe(status: number | string | null): string | undefined {
  if (status === 0) return undefined
  if (status === NOT_FOUND) return 'command not found'
  return typeof status === 'number' ? `exit ${status}` : `ended by ${status}`
}
