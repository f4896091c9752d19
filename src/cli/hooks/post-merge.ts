import type { Workspace } from '../../config/load.ts'
import { EXIT, type ExitCode } from '../../errors.ts'
import { resolveRevision } from '../../git/objects.ts'
import { stagedTree } from '../../git/snapshot.ts'
import { mergedHeads } from '../../merge/labels.ts'
import { examineMerge, recordMerge } from '../../merge/outcome.ts'
import { say } from '../../terminal/print.ts'
import { warn } from '../report-error.ts'
import { mergeLines } from '../views/merge-lines.ts'
import { openWorkspace } from '../workspace.ts'
import { jobsPass } from './run-jobs.ts'

export async function run(args: string[]): Promise<ExitCode> {
  const workspace = await openWorkspace()
  await report(workspace, args[0] === '1')
  return (await jobsPass(workspace, 'post-merge', args)) ? EXIT.pass : EXIT.blocked
}

async function report(workspace: Workspace, squash: boolean): Promise<void> {
  const { repo } = workspace
  const incoming = mergedHeads(repo).map(([commit]) => commit)
  const head = resolveRevision(repo, 'HEAD')
  const before = squash ? head : resolveRevision(repo, 'ORIG_HEAD')
  // With no heads named, git is not the caller: `ccg merge` is, and has reported already.
  if (incoming.length === 0 || !head || !before) return
  const how = squash ? 'squash' : incoming.includes(head) ? 'fast-forward' : 'merge'
  const examined = await examineMerge(workspace, { how, before, incoming, tree: squash ? stagedTree(repo) : head })
  const { merge, warnings } = recordMerge(repo, examined, squash ? undefined : head)
  say(...mergeLines(merge))
  if (merge.semantic) say(...(await import('../views/semantic.ts')).semanticView(merge.semantic))
  warn(...warnings)
}
