import { CcgError } from '../errors.ts'
import { isAtOrUnder } from '../paths.ts'
import { type Change, emptyTree, resolveCommit, resolveRevision, treeOrEmpty } from './objects.ts'
import { mainBranchOf, USUAL_MAIN_BRANCHES } from './remotes.ts'
import type { Repo } from './repo.ts'
import { type GitPlace, git, splitNul, tryGit } from './run.ts'
import { snapshotWorktree, stagedTree } from './snapshot.ts'

/** What `--staged`, `--worktree` and `--base` ask for. */
export interface Scope {
  staged?: boolean
  worktree?: boolean
  base?: string
}

export interface Comparison extends Change {
  /** Can read both trees. */
  repo: Repo
  /** What the base tree is called. Absent when it is empty, so that everything is new. */
  since?: string
}

/** A regular file that a change adds, edits, moves or deletes. */
export interface ChangedBlob {
  path: string
  /** Absent when it was deleted. */
  blob?: string
  old?: { path: string; blob: string }
}

/** The index or the work tree, against HEAD or the fork from `base`. With no scope: against the default branch. */
export function compare(repo: Repo, { staged, worktree, base }: Scope): Comparison {
  if (staged && worktree) throw new CcgError('usage', 'Choose one of --staged and --worktree.')
  const since = base ?? (staged || worktree ? undefined : defaultBranch(repo))
  const start = since === undefined ? 'HEAD' : forkFrom(repo, since)
  const after = staged ? { repo, tree: stagedTree(repo) } : snapshotWorktree(repo)
  return { ...after, base: treeOrEmpty(repo, start), since: since ?? 'HEAD' }
}

/** Like `compare`, but with no scope the whole work tree is new. */
export const compareOrAll = (repo: Repo, scope: Scope): Comparison =>
  scope.staged || scope.worktree || scope.base !== undefined
    ? compare(repo, scope)
    : { ...snapshotWorktree(repo), base: emptyTree(repo) }

/** The files of a change, at or under `paths` if any are given. */
export function changedBlobs(place: GitPlace, { base, tree }: Change, paths: string[] = []): ChangedBlob[] {
  const fields = splitNul(git(place, ['diff-tree', '-r', '-z', '--no-abbrev', '--find-renames', '-l1000', base, tree]))
  const files: ChangedBlob[] = []
  for (let at = 0; at < fields.length; ) {
    const [oldMode, mode, oldBlob = '', blob, status] = (fields[at++] as string).slice(1).split(' ')
    const oldPath = fields[at++] as string
    const path = status?.startsWith('R') ? (fields[at++] as string) : oldPath
    const old = oldMode?.startsWith('100') ? { path: oldPath, blob: oldBlob } : undefined
    if (mode?.startsWith('100')) files.push({ path, blob, old })
    else if (old) files.push({ path, old })
  }
  if (paths.length === 0) return files
  // A mistyped path would otherwise pass, with nothing checked.
  const missing = paths.find((path) => ![tree, base].some((side) => resolveRevision(place, `${side}:${path}`)))
  if (missing !== undefined) throw new CcgError('usage', `${missing} does not exist, or git ignores it.`)
  return files.filter((file) => paths.some((path) => isAtOrUnder(path, file.path)))
}

function defaultBranch(repo: Repo): string | undefined {
  const remote = mainBranchOf(repo, 'origin')
  const name = remote ? `origin/${remote}` : USUAL_MAIN_BRANCHES.find((branch) => resolveRevision(repo, branch))
  return name && tryGit(repo, ['merge-base', name, 'HEAD']) ? name : undefined
}

function forkFrom(repo: Repo, revision: string): string {
  const commit = resolveCommit(repo, revision)
  if (!commit) throw new CcgError('usage', `The base, ${revision}, is no commit in this clone.`, 'Fetch it first.')
  return tryGit(repo, ['merge-base', commit, 'HEAD']) ?? commit
}
