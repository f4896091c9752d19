import type { Workspace } from '../../config/load.ts'
import { EXIT, type ExitCode } from '../../errors.ts'
import { resolveRevision } from '../../git/objects.ts'
import { stagedTree } from '../../git/snapshot.ts'
import { mergedHeads } from '../../merge/labels.ts'
import { openWorkspace } from '../workspace.ts'
import { reportMerge } from './report-merge.ts'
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
  const tree = squash ? stagedTree(repo) : head
  await reportMerge(workspace, { how, before, incoming, tree }, squash ? undefined : head)
}
