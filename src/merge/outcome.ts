import { uniqueBy } from '../collections.ts'
import type { Workspace } from '../config/load.ts'
import { describeObjects } from '../git/history.ts'
import { currentBranch } from '../git/objects.ts'
import type { Repo } from '../git/repo.ts'
import { git, splitNul } from '../git/run.ts'
import { record, tryLedger } from '../ledger/ledger.ts'
import { resolutionsOfIncoming } from '../ledger/resolutions.ts'
import type { Merge } from '../records/merge.ts'
import { stamp } from '../records/stamp.ts'
import { categorise } from '../review/categories.ts'
import { digest } from '../text.ts'
import { lockCommand } from './lock-files.ts'

/** A merge with no conflict left, committed or not: the commits that went in, and the tree that came out. */
export interface MergedTree extends Pick<Merge, 'how' | 'before' | 'incoming'> {
  tree: string
}

export type Examined = Omit<Merge, 'id' | 'ts' | 'commit'>

/** Everything worth saying about a merged tree. post-merge asks after the commit, and `ccg merge` before it. */
export async function examineMerge(workspace: Workspace, { tree, ...merge }: MergedTree): Promise<Examined> {
  const { repo } = workspace
  const changed = splitNul(git(repo, ['diff-tree', '-r', '-z', '--name-only', '--diff-filter=d', merge.before, tree]))
  const lockFiles = changed
    .filter((path) => categorise(path) === 'lock')
    .map((path) => ({ path, command: lockCommand(path, 'install') }))
  const resolved = merge.how === 'fast-forward' ? [] : resolvedIn(repo, tree, merge.incoming)
  const semantic =
    merge.how === 'fast-forward'
      ? undefined
      : await (await import('./semantic.ts')).findSemanticConflicts(workspace, [merge.before, ...merge.incoming], tree)
  return { ...merge, branch: currentBranch(repo) ?? 'HEAD', resolved, lockFiles, semantic }
}

/** So that a merge seen twice is recorded once, its id comes from the commit, as in the shim, or else from its sides. */
export function recordMerge(repo: Repo, examined: Examined, commit?: string): { merge: Merge; warnings: string[] } {
  const id = commit?.slice(-12) ?? digest([examined.how, examined.before, examined.incoming], 12)
  const merge = { ...stamp(), id, commit, ...examined }
  const warning = record<Merge>(repo, 'merge', merge)
  return { merge, warnings: warning ? [warning] : [] }
}

// An abandoned attempt at the same merge left records too; only what is in the tree counts.
function resolvedIn(repo: Repo, tree: string, incoming: string[]): Merge['resolved'] {
  const recorded = tryLedger(repo, (ledger) => resolutionsOfIncoming(ledger, incoming)) ?? []
  const newest = uniqueBy(recorded, ({ path }) => path)
  const named = newest.filter(({ path }) => !path.includes('\n'))
  const blobs = describeObjects(
    repo,
    named.map(({ path }) => `${tree}:${path}`),
  )
  return named.filter(({ blobs: { result } }, at) => blobs[at]?.id === result).map(({ id, path }) => ({ id, path }))
}
