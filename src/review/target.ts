import { CcgError } from '../errors.ts'
import { type Change, emptyTree, resolveCommit, resolveRevision, treeOrEmpty } from '../git/objects.ts'
import { operationUnderWay } from '../git/operation.ts'
import type { Repo } from '../git/repo.ts'
import { git, splitLines, tryGit } from '../git/run.ts'
import { snapshotWorktree, stagedTree } from '../git/snapshot.ts'
import { unaidedMerge } from '../git/unaided-merge.ts'
import type { ChangeSource } from '../records/review.ts'

/** A change to review, and where it came from. */
export interface Target extends Change {
  source: ChangeSource
  /** Can read both trees. */
  repo: Repo
}

export const isEmpty = ({ base, tree }: Change): boolean => base === tree

/** What a commit would add now. While a merge, cherry-pick or revert is under way, only its resolution. */
export const stagedTarget = (repo: Repo): Target => ({ repo, tree: stagedTree(repo), ...pendingBase(repo, 'staged') })

/** Every uncommitted change, untracked files included. */
export const worktreeTarget = (repo: Repo): Target => ({ ...snapshotWorktree(repo), ...pendingBase(repo, 'worktree') })

/** What B adds since it forked from A, for `A..B` or `A...B`; a single revision is that commit. */
export function rangeTarget(repo: Repo, range: string, source: ChangeSource = 'range'): Target {
  const [from, to] = range.split(/\.{2,3}/).map((end) => commitOf(repo, end || 'HEAD')) as [string, string?]
  const [start, tip] = to ? [tryGit(repo, ['merge-base', from, to]) ?? from, to] : [`${from}^`, from]
  return { repo, source, base: treeOrEmpty(repo, start), tree: treeOrEmpty(repo, tip) }
}

/** The first of these that holds a change: staged, the work tree, unpushed commits, the last commit. */
export function nearestTarget(repo: Repo): Target | undefined {
  for (const find of [stagedTarget, worktreeTarget, unpushedTarget, lastCommitTarget]) {
    const target = find(repo)
    if (target && !isEmpty(target)) return target
  }
  return undefined
}

function pendingBase(repo: Repo, source: ChangeSource): Pick<Target, 'base' | 'source'> {
  const operation = operationUnderWay(repo)
  const unaided = operation && unaidedMerge(repo, operation)
  return unaided ? { base: unaided, source: 'resolution' } : { base: treeOrEmpty(repo, 'HEAD'), source }
}

function unpushedTarget(repo: Repo): Target | undefined {
  if (!resolveRevision(repo, 'HEAD') || !git(repo, ['for-each-ref', '--count=1', 'refs/remotes'])) return undefined
  const commits = splitLines(git(repo, ['rev-list', '--boundary', 'HEAD', '--not', '--remotes']))
  if (commits.length === 0) return undefined
  const pushed = commits.filter((line) => line.startsWith('-')).map((line) => line.slice(1))
  // After merging the remote in, only its newest commit is the base.
  const [newest] = pushed.length > 1 ? splitLines(git(repo, ['merge-base', '--independent', ...pushed])) : pushed
  const base = newest ? treeOrEmpty(repo, newest) : emptyTree(repo)
  return { repo, source: 'unpushed', base, tree: treeOrEmpty(repo, 'HEAD') }
}

const lastCommitTarget = (repo: Repo): Target | undefined =>
  resolveRevision(repo, 'HEAD') ? rangeTarget(repo, 'HEAD', 'last-commit') : undefined

function commitOf(repo: Repo, revision: string): string {
  const commit = resolveCommit(repo, revision)
  if (!commit) throw new CcgError('usage', `"${revision}" names no commit.`, 'A range looks like main..HEAD.')
  return commit
}
