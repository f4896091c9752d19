import type { Workspace } from '../config/load.ts'
import { type Commit, describeObjects, recentlyCheckedOut } from '../git/history.ts'
import { type Change, emptyTree } from '../git/objects.ts'
import type { GitPlace } from '../git/run.ts'
import { type ReviewIndex, reviewIndex } from '../ledger/commit-reviews.ts'
import { tryLedger } from '../ledger/ledger.ts'
import type { ReviewStatus } from '../records/push.ts'
import { chainStatus, statusElsewhere, stepsInto } from './review-chain.ts'
import { type Scan, scanHistory } from './scan.ts'

const REFLOG_ENTRIES = 500

const bare = (state: ReviewStatus['state']): ReviewStatus => ({ state, models: [] })

/** How each commit was reviewed, in the order given. */
export async function reviewStatuses(workspace: Workspace, commits: Commit[], scan: Scan): Promise<ReviewStatus[]> {
  const { repo } = workspace
  const trees = parentTrees(repo, commits)
  const lookUp = (index?: ReviewIndex): (ReviewStatus | undefined)[] =>
    commits.map((commit) => statusOf(commit, trees.get(commit.id) ?? [], scan, index))

  const found = tryLedger(repo, (ledger) => lookUp(reviewIndex(ledger)))
  if (!found) return lookUp().map((status) => status ?? bare('not-checked'))
  const rebased = await statusesBeforeRebase(
    workspace,
    commits.filter((_, at) => !found[at]),
  )
  return commits.map(({ id }, at) => found[at] ?? rebased.get(scan.patchIds.get(id)) ?? bare('unreviewed'))
}

function statusOf({ id, tree }: Commit, bases: string[], scan: Scan, index?: ReviewIndex): ReviewStatus | undefined {
  if (bases.length > 1) {
    // A resolution is reviewed against a tree that no commit has, so any step to the merge's own tree is that review.
    const [resolution] = index && !bases.includes(tree) ? stepsInto(index, tree).values() : []
    return resolution ?? (scan.cleanMerges.has(id) ? bare('clean-merge') : undefined)
  }
  const [base = ''] = bases
  if (base === tree) return bare('empty')
  return index && (chainStatus(index, { base, tree }) ?? statusElsewhere(index, scan.patchIds.get(id) ?? '', tree))
}

// No single review has the patch of a commit that was amended or skipped and then rebased. Its earlier self does
// have it, and the reflog still knows that commit. The result is by patch id.
async function statusesBeforeRebase(
  workspace: Workspace,
  unknown: Commit[],
): Promise<Map<string | undefined, ReviewStatus | undefined>> {
  if (unknown.length === 0) return new Map()
  const { repo } = workspace
  const ids = new Set(unknown.map(({ id }) => id))
  const subjects = new Set(unknown.map(({ subject }) => subject))
  const earlier = recentlyCheckedOut(repo, REFLOG_ENTRIES).filter(
    ({ id, subject, parents }) => !ids.has(id) && subjects.has(subject) && parents.length === 1,
  )
  if (earlier.length === 0) return new Map()

  const trees = parentTrees(repo, earlier)
  const { patchIds } = await scanHistory(workspace, earlier)
  const changeOf = ({ id, tree }: Commit): Change => ({ base: trees.get(id)?.[0] ?? '', tree })
  const statuses = tryLedger(repo, (ledger) => {
    const index = reviewIndex(ledger)
    return earlier.map((commit) => [patchIds.get(commit.id), chainStatus(index, changeOf(commit))] as const)
  })
  return new Map(statuses?.filter(([, status]) => status).reverse())
}

/** The trees of each commit's parents; the empty tree for a root. */
function parentTrees(place: GitPlace, commits: Commit[]): Map<string, string[]> {
  const trees = new Map(commits.map(({ id, tree }) => [id, tree]))
  const outside = [...new Set(commits.flatMap(({ parents }) => parents.filter((parent) => !trees.has(parent))))]
  const objects = describeObjects(
    place,
    outside.map((id) => `${id}^{tree}`),
  )
  for (const [at, id] of outside.entries()) trees.set(id, objects[at]?.id ?? '')
  return new Map(
    commits.map(({ id, parents }) => [
      id,
      parents.length > 0 ? parents.map((parent) => trees.get(parent) ?? '') : [emptyTree(place)],
    ]),
  )
}
