// Sees to it that no job outlives the run, however the run ends.
import { spawn } from 'node:child_process'
import { setMaxListeners } from 'node:events'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Repo } from '../git/repo.ts'
import { packageRoot } from '../package-root.ts'
import { journalFolder, KILLED } from './worktree/location.ts'

export interface Supervisor {
  /** Aborted by Ctrl-C and the like, which until `dismiss` do not end this process. */
  signal: AbortSignal
  /** Has the process group killed should this process be killed. Returns the way to take that back. */
  watch(group: number): () => void
  dismiss(): void
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const

export function supervise(repo: Repo): Supervisor {
  const controller = new AbortController()
  const interrupt = (): void => controller.abort()
  for (const signal of SIGNALS) process.on(signal, interrupt)

  const recover = [process.execPath, join(packageRoot, 'dist', 'ccg.cjs'), 'hook', KILLED, String(process.pid)]
  const watchdog = spawn('sh', [join(packageRoot, 'hooks', 'job-watchdog'), ...recover], {
    cwd: repo.root,
    env: repo.env,
    detached: true,
    stdio: ['pipe', 'ignore', 'inherit'],
  })
  // Without it, the next ccg command does the same work.
  for (const emitter of [watchdog, watchdog.stdin]) emitter.on('error', () => {})
  watchdog.unref()
  setMaxListeners(0, controller.signal)

  const groups = new Set<number>()
  const report = (): void => void watchdog.stdin.write(`${[...groups].join(' ')}\n`)
  return {
    signal: controller.signal,
    watch(group) {
      groups.add(group)
      report()
      return () => {
        groups.delete(group)
        report()
      }
    },
    dismiss() {
      // After an error of ours there may be jobs to stop or files to put back. The watchdog does that once we are gone.
      if (groups.size === 0 && !existsSync(journalFolder(repo))) watchdog.stdin.end('done\n')
      for (const signal of SIGNALS) process.off(signal, interrupt)
    },
  }
}
