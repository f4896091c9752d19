import type { Workspace } from '../config/load.ts'
import { type FileDiff, readDiff } from '../git/diff.ts'
import type { Commit } from '../git/history.ts'
import { type Change, emptyTree } from '../git/objects.ts'
import { type GitPlace, git } from '../git/run.ts'
import type { FileSummary } from '../records/review.ts'
import { startInspection } from '../review/rules/inspection.ts'

/** What the commits come to, as one change for each line of work: from where it leaves known history to its tip. */
export function netChanges(place: GitPlace, commits: Commit[]): Change[] {
  const built = new Set(commits.flatMap(({ parents }) => parents))
  const unclaimed = new Map(commits.map((commit) => [commit.id, commit]))
  return commits
    .filter(({ id }) => !built.has(id))
    .map((tip) => {
      // A branch that forks from another in the same push starts at the fork, so that no line is counted twice.
      const { inside, boundary } = ancestry(unclaimed, tip.id)
      for (const id of inside) unclaimed.delete(id)
      const start = boundary.length > 1 ? git(place, ['merge-base', tip.id, ...boundary]) : boundary[0]
      return { base: start ? git(place, ['rev-parse', `${start}^{tree}`]) : emptyTree(place), tree: tip.tree }
    })
}

/** The commits of `graph` that a tip reaches, and their parents outside it. */
export function ancestry(graph: Map<string, Commit>, tip: string): { inside: string[]; boundary: string[] } {
  const reached = new Set([tip])
  for (const id of reached) for (const parent of graph.get(id)?.parents ?? []) reached.add(parent)
  return { inside: [...reached].filter((id) => graph.has(id)), boundary: [...reached].filter((id) => !graph.has(id)) }
}

/** The files of these changes, each once, less those that only a merge of other people's work brought in. */
export async function netFiles(workspace: Workspace, changes: Change[], touched: Set<string>): Promise<FileSummary[]> {
  const { visit, conclude } = await startInspection(workspace, [])
  const diffs: FileDiff[] = []
  for (const change of changes) {
    for await (const file of readDiff(workspace.repo, change, visit)) if (touched.has(file.path)) diffs.push(file)
  }
  const files = new Map<string, FileSummary>()
  for (const file of (await conclude(diffs)).files) {
    const { added = 0, removed = 0 } = files.get(file.path) ?? {}
    files.set(file.path, { ...file, added: added + file.added, removed: removed + file.removed })
  }
  return [...files.values()]
}
