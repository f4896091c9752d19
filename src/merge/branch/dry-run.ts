// What `ccg merge` would do, with no fetch, no model, no record, and no object left in the repository.
import type { Workspace } from '../../config/load.ts'
import { CcgError } from '../../errors.ts'
import { treeOrEmpty } from '../../git/objects.ts'
import type { Repo } from '../../git/repo.ts'
import { git, runGit, splitNul } from '../../git/run.ts'
import { snapshotWorktree, stagedTree, withScratchObjects } from '../../git/snapshot.ts'
import { parseUnmerged, type Unmerged } from '../../git/unmerged.ts'
import { specialKind } from '../conflict.ts'
import type { Parties } from '../labels.ts'
import { resolveConflicts } from '../layers.ts'
import { draw, gitPlan, hasOpen } from '../plan.ts'
import { findSemanticConflicts } from '../semantic.ts'
import { readConflict } from '../stopped/inspect.ts'
import type { FileReport } from '../stopped/report.ts'
import { type Branches, isAncestor, targetTips } from './checks.ts'
import { type Progress, tooMany } from './conflicts.ts'
import { DRIVER_OFF, type MergeResult } from './merge.ts'

/** With `shipping`, uncommitted changes count as committed. */
export async function previewMerge(
  workspace: Workspace,
  branches: Branches,
  progress: Progress,
  shipping = false,
): Promise<MergeResult> {
  const { repo, incoming } = shipping
    ? asIfCommitted(workspace)
    : { repo: withScratchObjects(workspace.repo), incoming: 'HEAD' }
  const { source, target } = branches
  const { tip } = targetTips(repo, branches)
  const result: MergeResult = { source, target, state: 'up-to-date', files: [], warnings: [] }
  if (isAncestor(repo, incoming, tip)) return result

  const merge = ['merge-tree', '--write-tree', '-z', '--no-messages', tip, incoming]
  const { status, stdout, stderr } = runGit(repo, merge, { env: DRIVER_OFF })
  if (status > 1) throw new CcgError('failed', `${source} cannot be merged into ${target}. Git says: ${stderr.trim()}`)
  const [tree = '', ...unmerged] = splitNul(stdout.toString())
  const entries = parseUnmerged(unmerged)
  const semantic =
    entries.length === 0 ? await findSemanticConflicts({ ...workspace, repo }, [tip, incoming], tree) : undefined
  if (semantic?.conflicts.length) return { ...result, state: 'would-stop', semantic }
  const reason = tooMany(workspace, entries.length)
  const parties = { labels: { base: 'base', ours: target, theirs: source } }
  for (const entry of entries) {
    const open: FileReport = { path: entry.path, state: 'open', conflicts: [] }
    const report = reason ? open : { ...open, ...(await previewFile({ ...workspace, repo }, entry, parties)) }
    result.files.push(report)
    if (!reason) progress.file(report, result.files.length, entries.length, [])
  }
  const stops = result.files.some(({ state }) => state !== 'resolved')
  return { ...result, state: stops ? 'would-stop' : 'would-merge', reason }
}

function asIfCommitted(workspace: Workspace): { repo: Repo; incoming: string } {
  const scratch = withScratchObjects(workspace.repo)
  const { repo, tree } = workspace.settings.get('CCG_NO_AUTO_ADD')
    ? { repo: scratch, tree: stagedTree(scratch) }
    : snapshotWorktree(workspace.repo)
  if (tree === treeOrEmpty(repo, 'HEAD')) return { repo, incoming: 'HEAD' }
  return { repo, incoming: git(repo, ['commit-tree', '--no-gpg-sign', '-p', 'HEAD', '-m', 'dry run', tree]) }
}

async function previewFile(workspace: Workspace, entry: Unmerged, parties: Parties): Promise<Partial<FileReport>> {
  const conflict = readConflict(workspace.repo, entry, parties)
  if (typeof conflict === 'string') return { special: conflict }
  const special = specialKind(conflict)
  const lineMerge = gitPlan(workspace.repo, conflict)
  if (special || !hasOpen(lineMerge)) return { special }
  const { plan } = await resolveConflicts(workspace, conflict, lineMerge, () => false)
  const { outcome, conflicts } = draw(workspace.repo, conflict, plan)
  return { state: outcome, conflicts }
}
