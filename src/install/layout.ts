import { join } from 'node:path'
import { type Repo, sharedState } from '../git/repo.ts'
import { pathInside } from '../paths.ts'

/** The hooks that have a shim of their own in hooks/. */
export const GUARD_HOOKS = ['pre-commit', 'prepare-commit-msg', 'post-merge', 'pre-push']

/** Runs the review after `git add`, when that is switched on. It has a shim of its own too. */
export const AHEAD_HOOK = 'post-index-change'

/** Every hook that git looks for in its hooks folder. */
export const GIT_HOOKS = [
  ...GUARD_HOOKS,
  ...['applypatch-msg', 'pre-applypatch', 'post-applypatch', 'pre-merge-commit', 'commit-msg', 'post-commit'],
  ...['pre-rebase', 'post-checkout', 'post-rewrite', 'pre-auto-gc', 'reference-transaction', 'post-index-change'],
  ...['pre-receive', 'update', 'proc-receive', 'post-receive', 'post-update', 'push-to-checkout'],
  ...['sendemail-validate', 'p4-changelist', 'p4-prepare-changelist', 'p4-post-changelist', 'p4-pre-submit'],
]

/** The copy of the package that hooks run. */
export const runtimePath = (repo: Repo, ...path: string[]): string => sharedState(repo, 'runtime', ...path)

/** What ties git to the runtime. It lies apart, so that hooks can still speak up when all of ccg/ is deleted. */
export const wiringPath = (repo: Repo, ...path: string[]): string => join(repo.commonDir, 'ccg-hooks', ...path)

/** The folder that git runs hooks from. Husky's runtime looks for each hook's script one level up. */
export const hookPath = (repo: Repo, ...hook: string[]): string => wiringPath(repo, '_', ...hook)

/** Where git looks for hooks when core.hooksPath is not set. */
export const defaultHookPath = (repo: Repo, ...hook: string[]): string => join(repo.commonDir, 'hooks', ...hook)

/** A path as messages show it: from the root of the work tree when it lies inside. */
export const shownPath = (repo: Repo, path: string): string => pathInside(repo.root, path) ?? path
