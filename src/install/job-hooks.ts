import { existsSync } from 'node:fs'
import type { Settings, Workspace } from '../config/load.ts'
import { armHooks } from './forwarders.ts'
import { GIT_HOOKS, GUARD_HOOKS, hookPath, wiringPath } from './layout.ts'

/** The hooks, other than the guard's own, that the settings give jobs. */
export const jobHooks = ({ jobs }: Settings): string[] =>
  GIT_HOOKS.filter((hook) => !GUARD_HOOKS.includes(hook) && (hook in jobs.repository || hook in jobs.personal))

/** Makes git run the hooks that got jobs since `install`, and returns them. Starts no process unless there are any. */
export function armJobHooks({ repo, settings }: Workspace): string[] {
  const missing = jobHooks(settings).filter(
    (hook) => !existsSync(wiringPath(repo, hook)) || !existsSync(hookPath(repo, hook)),
  )
  if (missing.length === 0 || !existsSync(hookPath(repo))) return []
  armHooks(repo, missing)
  return missing
}
