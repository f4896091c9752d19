// `ccg merge`: the current branch into a target, behind a backup.
import { randomBytes } from 'node:crypto'
import type { Workspace } from '../../config/load.ts'
import { CcgError } from '../../errors.ts'
import { resolveRevision } from '../../git/objects.ts'
import { operationUnderWay } from '../../git/operation.ts'
import { gitOnStderr } from '../../git/porcelain-on-stderr.ts'
import type { Repo } from '../../git/repo.ts'
import { git, runGit } from '../../git/run.ts'
import { stagedTree } from '../../git/snapshot.ts'
import { listUnmerged } from '../../git/unmerged.ts'
import { pathInside } from '../../paths.ts'
import type { Merge, Semantic } from '../../records/merge.ts'
import { examineMerge, recordMerge } from '../outcome.ts'
import type { FileReport } from '../stopped/report.ts'
import { workspaceInMerge } from '../workspace.ts'
import { type Branches, isAncestor, refuseDirtyTree, refuseOtherWorktree, targetTips } from './checks.ts'
import { type Progress, settleConflicts } from './conflicts.ts'

export interface MergeResult {
  source: string
  target: string
  /** `stopped` leaves the merge under way for a person; `would-stop` and `would-merge` come from a dry run. */
  state: 'up-to-date' | 'merged' | 'stopped' | 'would-merge' | 'would-stop'
  files: FileReport[]
  /** The backup branch, while it exists. */
  backup?: string
  /** Why it stopped, where the files do not say. */
  reason?: string
  /** What the two sides break together, when that is why it stopped. */
  semantic?: Semantic
  merge?: Merge
  warnings: string[]
}

// The driver only draws markers, so that the files can then be counted and resolved one by one.
export const DRIVER_OFF: NodeJS.ProcessEnv = { CCG_MERGE_AUTO: 'off' }

export async function mergeBranch(workspace: Workspace, branches: Branches, progress: Progress): Promise<MergeResult> {
  const { repo, settings } = workspace
  const { source, target } = branches
  refuseDirtyTree(repo)
  refuseOtherWorktree(repo, branches)
  if (!settings.get('CCG_MERGE_NO_FETCH')) await fetchTarget(repo, branches, progress)
  const { local, tip } = targetTips(repo, branches)
  const incoming = git(repo, ['rev-parse', 'HEAD'])
  const result: MergeResult = { source, target, state: 'up-to-date', files: [], warnings: [] }
  if (isAncestor(repo, incoming, tip)) return result

  const backup = backUp(repo, target, local)
  await startMerge(repo, branches, tip, backup)
  if (listUnmerged(repo).length > 0) {
    // Read again: from here on the target's policy holds too.
    const { files, reason } = await settleConflicts(await workspaceInMerge(repo), progress, local)
    result.files = files
    if (listUnmerged(repo).length > 0) return { ...result, state: 'stopped', backup, reason }
  }
  const how = operationUnderWay(repo) ? 'merge' : 'fast-forward'
  const examined = await examineMerge(workspace, { how, before: tip, incoming: [incoming], tree: stagedTree(repo) })
  const { semantic } = examined
  if (semantic?.conflicts.length) return { ...result, state: 'stopped', backup, semantic }
  if (how === 'merge' && !(await commitMerge(repo))) {
    return { ...result, state: 'stopped', backup, reason: 'a hook refused the merge commit' }
  }
  const recorded = recordMerge(repo, examined, resolveRevision(repo, 'HEAD'))
  await runHook(repo, 'post-merge', '0')
  if (settings.get('CCG_MERGE_KEEP_BACKUP')) return { ...result, ...recorded, state: 'merged', backup }
  git(repo, ['branch', '--delete', '--force', backup])
  return { ...result, ...recorded, state: 'merged' }
}

async function fetchTarget(repo: Repo, { upstream }: Branches, progress: Progress): Promise<void> {
  if (!upstream) return
  progress.step(`Fetching ${upstream.remote}`)
  if (await gitOnStderr(repo, ['fetch', '--quiet', '--', upstream.remote, `+${upstream.remoteRef}:${upstream.ref}`]))
    return
  const hint = 'To merge without the remote: CCG_MERGE_NO_FETCH=1, or --no-fetch'
  throw new CcgError('failed', `Could not fetch from ${upstream.remote}, so nothing was merged.`, hint)
}

function backUp(repo: Repo, target: string, commit: string): string {
  const time = new Date().toISOString().replace(/\D/g, '').slice(0, 14)
  const name = `ccg-backup/${target}-${time}-${process.pid}-${randomBytes(2).toString('hex')}`
  git(repo, ['branch', '--no-track', name, commit])
  return name
}

/** Leaves the merge made but not committed. When git will not start it, everything goes back to how it was. */
async function startMerge(
  repo: Repo,
  { source, target, upstream }: Branches,
  tip: string,
  backup: string,
): Promise<void> {
  const isLocal = resolveRevision(repo, `refs/heads/${target}`) !== undefined
  const switchTo = isLocal || !upstream ? [target] : ['--create', target, '--track', upstream.ref]
  // A tag of the same name would win, but the short name makes the better message.
  const name = resolveRevision(repo, source) === resolveRevision(repo, 'HEAD') ? source : `refs/heads/${source}`
  // post-merge runs once, at the end, where its output can be seen.
  const merge = ['-c', 'core.hooksPath=/dev/null', 'merge', '--quiet', '--no-squash', '--no-autostash']
  const steps = [
    ['switch', '--quiet', ...switchTo],
    [...merge, '--ff-only', tip],
    [...merge, '--no-commit', name],
  ]
  // Git spares the folder it starts in. Removed and made again, it would leave the user's shell in a dead one.
  const here = pathInside(repo.root, process.cwd()) ? { ...repo, root: process.cwd() } : repo
  for (const args of steps) {
    const { status, stderr } = runGit(here, args, { env: { ...DRIVER_OFF, GIT_LITERAL_PATHSPECS: undefined } })
    if (status === 0 || operationUnderWay(repo)) continue
    runGit(here, ['switch', '--quiet', source])
    git(repo, ['branch', '--delete', '--force', backup])
    throw new CcgError('failed', `${source} was not merged into ${target}. Git says: ${stderr.trim()}`)
  }
}

// `git commit` runs the commit hooks, so the resolution is reviewed, but neither of the merge hooks.
async function commitMerge(repo: Repo): Promise<boolean> {
  // Otherwise pre-commit takes it for a merge finished by hand, and reports it too.
  const examined = { ...repo, env: { ...repo.env, ccg_merge: 'examined' } }
  const commit = ['commit', '--quiet', '--no-edit', '--cleanup=strip']
  return (await runHook(repo, 'pre-merge-commit')) && gitOnStderr(examined, commit)
}

const runHook = (repo: Repo, hook: string, ...args: string[]): Promise<boolean> =>
  gitOnStderr(repo, ['hook', 'run', '--ignore-missing', hook, '--', ...args])
