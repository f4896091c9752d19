// The guard's own record of the active task. It lies in the git directory, where agents may not write, and it alone is
// enforced. Every hook asks here first, so this file stays light.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Repo } from '../../git/repo.ts'
import { worktreeState } from '../../git/state-paths.ts'

export const NOTES_FOLDER = '.ccg/notes'
export const SPEC_FOLDER = '.ccg/spec'
export const GO_COMMAND = 'ccg:go'

/** A path in the private folder for tasks. */
export const privatePath = (repo: Repo, ...path: string[]): string => worktreeState(repo, 'tasks', ...path)

export const recordPath = (repo: Repo): string => privatePath(repo, 'active.json')

/** A path for what hooks note while a task is active. It goes when the task does. */
export const livePath = (repo: Repo, ...path: string[]): string => privatePath(repo, 'live', ...path)

export const hasTask = (repo: Repo): boolean => existsSync(recordPath(repo))

export const hasGuides = (repo: Repo, folder: string): boolean => existsSync(join(repo.root, folder))
