import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import type { Workspace } from '../../config/load.ts'
import type { Repo } from '../../git/repo.ts'
import { isExecutable } from '../../system.ts'
import { adoptedPath, managerOf } from '../adopt.ts'
import { holds } from '../disk.ts'
import { hasLauncher, isForwarded, SHARED_SCRIPTS, sharedScript } from '../forwarders.ts'
import { activeHooksFolder, previousHooksFolder, previousHooksPath, usesOurHooks } from '../hooks-path.ts'
import { optionalHooks } from '../job-hooks.ts'
import { GIT_HOOKS, GUARD_HOOKS, hookPath, shownPath, wiringPath } from '../layout.ts'
import { installAgain } from '../reinstall.ts'
import { fail, ok, type Result, warn } from './result.ts'

/** Follows git's own way to each of the guard's hooks. */
export async function checkHooks(repo: Repo): Promise<Result[]> {
  if (!usesOurHooks(repo)) {
    const folder = shownPath(repo, activeHooksFolder(repo))
    return [fail(`Git runs hooks from ${folder}, so the guard is off.`, installAgain(repo))]
  }
  const lost = SHARED_SCRIPTS.filter((name) => !holds(wiringPath(repo, name), sharedScript(name)))
  const problems = [
    ...GUARD_HOOKS.flatMap((hook) => faultOf(repo, hook) ?? []),
    ...lost.map((name) => `${name} is missing or changed.`),
  ]
  const results = problems.map((problem) => fail(problem, installAgain(repo)))
  if (await huskyIsOff(repo)) {
    results.push(fail('HUSKY=0 switches the guard off.', "Unset it in your shell and in husky's init.sh."))
  }
  return results.length > 0 ? results : [ok(GUARD_HOOKS.join(', '))]
}

export function checkJobHooks({ repo, settings }: Workspace): Result[] {
  const hooks = optionalHooks(settings)
  const unarmed = hooks.filter((hook) => faultOf(repo, hook))
  if (unarmed.length > 0)
    return [fail(`Your settings need hooks that git does not run: ${unarmed.join(', ')}.`, installAgain(repo))]
  return hooks.length > 0 ? [ok(`hooks for your settings: ${hooks.join(', ')}`)] : []
}

/** The hooks that were there before us, or came later. */
export function checkOtherHooks(repo: Repo): Result[] {
  const value = previousHooksPath(repo)
  const folder = previousHooksFolder(repo, value)
  if (value && !existsSync(folder)) {
    const fix = 'Run the tool that makes it (for husky, npm install), or: git config --unset core.hooksPath'
    return [warn(`Your core.hooksPath names ${value}, which is not there. Only the guard runs.`, fix)]
  }
  const pathsOf = (hook: string): string[] => [join(folder, hook), adoptedPath(repo, hook)].filter(isExecutable)
  const hooks = GIT_HOOKS.filter((hook) => pathsOf(hook).length > 0)
  const hidden = hooks.filter((hook) => !isForwarded(repo, hook))
  const managers = new Set(hooks.flatMap(pathsOf).map((path) => managerOf(path) ?? 'your own'))
  if (hidden.length > 0) return [warn(`Git does not run your ${hidden.join(', ')} yet.`, installAgain(repo))]
  if (!value && existsSync(join(repo.root, '.pre-commit-config.yaml')) && !managers.has('pre-commit or prek')) {
    const fix = 'pre-commit refuses to install beside a hooksPath. Run: GIT_CONFIG=/dev/null pre-commit install'
    return [warn('No hook runs .pre-commit-config.yaml.', fix)]
  }
  return hooks.length > 0 ? [ok(`run first, from ${shownPath(repo, folder)}: ${[...managers].join(', ')}`)] : []
}

function faultOf(repo: Repo, hook: string): string | undefined {
  if (isForwarded(repo, hook) && hasLauncher(repo, hook)) return undefined
  if (isForwarded(repo, hook) || !existsSync(hookPath(repo, hook))) return `${hook} is missing.`
  if (!isExecutable(hookPath(repo, hook))) return `${hook} is not executable.`
  return `${hook} was replaced by ${managerOf(hookPath(repo, hook)) ?? 'another program'}.`
}

// Husky sources the user's init.sh before it looks, so only a shell can tell.
async function huskyIsOff({ root, env }: Repo): Promise<boolean> {
  const script =
    'i=${XDG_CONFIG_HOME:-$HOME/.config}/husky/init.sh; [ -f "$i" ] && . "$i"; [ "${HUSKY-}" != 0 ] || exit 9'
  const options = { cwd: root, env, extendEnv: false, stdio: 'ignore', reject: false, timeout: 10_000 } as const
  return (await execa('sh', ['-c', script], options)).exitCode === 9
}
