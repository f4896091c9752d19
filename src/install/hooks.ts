import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { CcgError } from '../errors.ts'
import type { Repo } from '../git/repo.ts'
import { approveJobs } from '../jobs/approval.ts'
import { isExecutable } from '../system.ts'
import { type Adoption, releaseForeignFiles } from './adopt.ts'
import { ensureFile, remove } from './disk.ts'
import { adoptForeignHooks, armHooks } from './forwarders.ts'
import { previousHooksFolder, writeIncludedConfig } from './hooks-path.ts'
import { optionalHooks } from './job-hooks.ts'
import { GIT_HOOKS, GUARD_HOOKS, hookPath, shownPath, wiringPath } from './layout.ts'
import { packageCommand, rebuildAdvice, reinstallCommand } from './reinstall.ts'
import { type Change, changeIf, type Step } from './step.ts'

export const hooksStep: Step = {
  install(repo, { settings }) {
    const fresh = !existsSync(hookPath(repo))
    const hooks = settings && optionalHooks(settings)
    ensureFile(wiringPath(repo, 'reinstall'), `${reinstallCommand(repo)}\n`)
    ensureFile(wiringPath(repo, 'rebuild'), `${rebuildAdvice(repo)}\n`)
    const { written, adopted, scripts } = armHooks(repo, hooks)
    if (settings) approveJobs({ repo, settings })
    if (!isExecutable(hookPath(repo, 'pre-commit'))) {
      throw new CcgError('failed', `Git cannot run files in ${hookPath(repo)}.`, 'Is the disk mounted noexec?')
    }
    const own = written.filter((hook) => !fresh || GUARD_HOOKS.includes(hook) || hooks?.includes(hook))
    const folder = previousHooksFolder(repo)
    const existing = GIT_HOOKS.filter((hook) => isExecutable(join(folder, hook)))
    const running = `${shownPath(repo, folder)} as it is; its hooks run before the guard`
    return [
      ...changeIf(own.length > 0, fresh ? 'added' : 'updated', `hooks: ${own.join(', ')}`),
      ...changeIf(own.length === 0 && scripts, 'updated', 'hook scripts'),
      ...changeIf(fresh && existing.length > 0, 'kept', running),
      ...adopted.map((adoption) => adoptionChange(repo, adoption)),
    ]
  },

  uninstall(repo) {
    adoptForeignHooks(repo, previousHooksFolder(repo))
    const released = releaseForeignFiles(repo)
    return [
      ...changeIf(remove(wiringPath(repo)), 'removed', 'hooks'),
      ...released.flatMap((path) => changeIf(true, 'kept', `another program's hook, as ${shownPath(repo, path)}`)),
    ]
  },
}

/** What the hooks ask for themselves when one was replaced, a new one appeared, or the repository moved. */
export function mendHooks(repo: Repo): Change[] {
  if (!existsSync(wiringPath(repo))) {
    throw new CcgError('usage', 'The guard is not installed here.', `Run: ${packageCommand()} install`)
  }
  writeIncludedConfig(repo)
  return armHooks(repo).adopted.map((adoption) => adoptionChange(repo, adoption))
}

const adoptionChange = (repo: Repo, { hook, path }: Adoption): Change => ({
  action: 'kept',
  what: `another program's ${hook} hook, as ${shownPath(repo, path)}; it runs before the guard`,
})
