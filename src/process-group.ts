import { constants } from 'node:os'

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const
const running = new Set<() => void>()

/** Signals a detached child and all that it started. Windows has no groups, so there it reaches the child alone. */
export function killGroup(leader: number | undefined, signal: NodeJS.Signals = 'SIGKILL'): void {
  try {
    if (leader) process.kill(process.platform === 'win32' ? leader : -leader, signal)
  } catch {
    // Already gone.
  }
}

/** Calls `stop` if this process ends before the returned function is called. Ctrl-C does not reach another group. */
export function stopWithUs(stop: () => void): () => void {
  if (running.size === 0) listen('on')
  running.add(stop)
  return () => {
    running.delete(stop)
    if (running.size === 0) listen('off')
  }
}

/** Waits for a detached child. It and all that it started are ended after `ms`, or when this process ends. */
export async function superviseGroup<Result>(
  child: PromiseLike<Result> & { pid?: number },
  ms: number,
): Promise<{ result: Result; late: boolean }> {
  let late = false
  const timer = setTimeout(() => {
    late = true
    killGroup(child.pid)
  }, ms)
  const release = stopWithUs(() => killGroup(child.pid))
  const result = await child
  clearTimeout(timer)
  release()
  return { result, late }
}

function listen(change: 'on' | 'off'): void {
  process[change]('exit', stopAll)
  for (const signal of SIGNALS) process[change](signal, exitOn)
}

function stopAll(): void {
  for (const stop of running) stop()
}

function exitOn(signal: NodeJS.Signals): void {
  stopAll()
  process.exit(128 + constants.signals[signal])
}
