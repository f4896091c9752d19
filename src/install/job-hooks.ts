import { existsSync } from 'node:fs'
import type { Settings, Workspace } from '../config/load.ts'
import { armHooks } from './forwarders.ts'
import { AHEAD_HOOK, GIT_HOOKS, GUARD_HOOKS, hookPath, wiringPath } from './layout.ts'

/** The hooks that the settings call for beyond the guard's own: those with jobs, and the one that reviews ahead. */
export const optionalHooks = (settings: Settings): string[] =>
  GIT_HOOKS.filter((hook) =>
    hook === AHEAD_HOOK
      ? settings.get('CCG_REVIEW_AHEAD')
      : !GUARD_HOOKS.includes(hook) && (hook in settings.jobs.repository || hook in settings.jobs.personal),
  )

/** Brings git's hooks in line with changed settings, and returns those it added. Starts no process if they are. */
export function armJobHooks({ repo, settings }: Workspace): string[] {
  const wanted = optionalHooks(settings)
  const missing = wanted.filter((hook) => !existsSync(wiringPath(repo, hook)) || !existsSync(hookPath(repo, hook)))
  const surplus = !wanted.includes(AHEAD_HOOK) && existsSync(wiringPath(repo, AHEAD_HOOK))
  if ((missing.length === 0 && !surplus) || !existsSync(hookPath(repo))) return []
  armHooks(repo, wanted)
  return missing
}
