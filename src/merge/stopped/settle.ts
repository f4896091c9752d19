// Changes to an unmerged text file. A path is staged only when nothing in it is left to look at.
import type { Workspace } from '../../config/load.ts'
import { CcgError } from '../../errors.ts'
import { mergeAsGit } from '../../git/line-merge.ts'
import type { Repo } from '../../git/repo.ts'
import { stagePath, takeEntry } from '../../git/unmerged.ts'
import type { Resolution } from '../../records/merge.ts'
import type { Clean, Open, Resolved, Segment } from '../engine/segments.ts'
import { relabel } from '../labels.ts'
import { resolveConflicts } from '../layers.ts'
import { draw, hasOpen, hasResolved, isPending, stateOf } from '../plan.ts'
import { keepResolution, noteDecision } from '../store.ts'
import type { StoppedFile, TextFile } from './inspect.ts'

export const FILE_DECISIONS = ['accept', 'ours', 'theirs', 'markers'] as const

/** Does what the driver would have done for a file that is as git left it, and stages it when that is safe. */
export async function resolveAutomatically(
  workspace: Workspace,
  file: StoppedFile,
): Promise<{ file: StoppedFile; staged: boolean; notes: string[] }> {
  const { repo } = workspace
  if (!file.conflict || file.special || file.origin !== 'git') return { file, staged: false, notes: [] }
  const { plan, notes } = await resolveConflicts(workspace, file.conflict, file.plan as (Clean | Open)[], () => true)
  if (!hasResolved(plan)) return { file, staged: false, notes }
  const resolution = keepResolution(repo, file.conflict, draw(repo, file.conflict, plan))
  const written = writePlan(repo, { ...file, resolution, origin: 'record' }, plan)
  const staged = !plan.some(isPending)
  if (staged) stagePath(repo, file.path)
  return { file: written, staged, notes }
}

/** A conflict as a person settled it. */
export const decided = (segment: Open | Resolved, text: string): Resolved => ({
  ...segment,
  kind: 'resolved',
  text,
  rule: 'person',
  reason: 'decided by hand',
  confidence: 'safe',
})

export const reopened = ({ base, ours, theirs }: Open | Resolved): Open => ({ kind: 'open', base, ours, theirs })

export const withHeldAccepted = (plan: Segment[]): Segment[] =>
  plan.map((segment) => (segment.kind === 'resolved' ? { ...segment, confidence: 'safe' } : segment))

/** One decision for every held or open conflict of a file. What merged cleanly stays merged. */
export async function decideFile(
  repo: Repo,
  file: StoppedFile,
  decision: (typeof FILE_DECISIONS)[number],
): Promise<void> {
  if (!file.conflict) {
    if (decision === 'ours' || decision === 'theirs') takeEntry(repo, file.path, file.stages[decision])
  } else if (decision === 'markers') {
    file.file.write(relabel((await mergeAsGit(repo, file.conflict)).bytes, file.conflict))
    noteDecision(repo, file.resolution, 'undone')
  } else if (decision === 'accept') {
    if (file.origin === 'record' || !hasOpen(file.plan)) saveDecisions(repo, file, withHeldAccepted(file.plan))
  } else if (file.plan.some(isPending)) {
    const take = (segment: Segment): Segment => (isPending(segment) ? decided(segment, segment[decision]) : segment)
    saveDecisions(repo, file, file.plan.map(take))
  } else {
    throw new CcgError(
      'blocked',
      `${file.path} has no markers left to take a side of.`,
      'Put them back first: ccg resolve --markers',
    )
  }
}

/** Writes a person's decisions, and stages the file if they settle it. */
export function saveDecisions(repo: Repo, file: TextFile, plan: Segment[], by?: Resolution['decision']): void {
  // Once the file differs from the record, only markers can show what nobody has looked at.
  const shown = plan.map((segment) =>
    segment.kind === 'resolved' && stateOf(segment) === 'held' ? reopened(segment) : segment,
  )
  writePlan(repo, file, shown)
  if (shown.some(isPending)) return
  stagePath(repo, file.path)
  const kept =
    file.origin === 'record' && !plan.some((segment) => segment.kind === 'resolved' && segment.rule === 'person')
  noteDecision(repo, file.resolution, by ?? (kept ? 'accepted' : 'changed'))
}

export function writePlan(repo: Repo, file: TextFile, plan: Segment[]): TextFile {
  if (!file.file.read()?.equals(file.seen)) {
    throw new CcgError('blocked', `${file.path} changed in the meantime, so it was left as it is.`, 'Run: ccg resolve')
  }
  file.file.write(draw(repo, file.conflict, plan).bytes)
  return { ...file, plan, seen: file.file.read() ?? file.seen }
}
