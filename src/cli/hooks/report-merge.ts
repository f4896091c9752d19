import type { Workspace } from '../../config/load.ts'
import { git } from '../../git/run.ts'
import { headsBeingMerged } from '../../git/unaided-merge.ts'
import { examineMerge, type MergedTree, recordMerge } from '../../merge/outcome.ts'
import { say } from '../../terminal/print.ts'
import { warn } from '../report-error.ts'
import { mergeLines } from '../views/merge-lines.ts'

/** Records a merge, and says what was resolved in it and what it broke. */
export async function reportMerge(workspace: Workspace, merged: MergedTree, commit?: string): Promise<void> {
  const { merge, warnings } = recordMerge(workspace.repo, await examineMerge(workspace, merged), commit)
  say(...mergeLines(merge))
  if (merge.semantic) say(...(await import('../views/semantic.ts')).semanticView(merge.semantic))
  warn(...warnings)
}

/** For pre-commit: git runs no post-merge when a person finishes the merge. */
export function reportStoppedMerge(workspace: Workspace, tree: string): Promise<void> {
  const { repo } = workspace
  const before = git(repo, ['rev-parse', 'HEAD'])
  return reportMerge(workspace, { how: 'merge', before, incoming: headsBeingMerged(repo), tree })
}
