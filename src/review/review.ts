import type { Workspace } from '../config/load.ts'
import { currentBranch } from '../git/objects.ts'
import type { Mode, Review } from '../records/review.ts'
import { stamp } from '../records/stamp.ts'
import { readDismissals } from './dismissals.ts'
import { keepReview } from './keep.ts'
import { reviewOnRecord } from './on-record.ts'
import type { Target } from './target.ts'
import { judge } from './verdict.ts'

export interface Reviewed {
  review: Review
  /** It was on record already. */
  reused: boolean
  /** What went wrong around the review, such as keeping it. None changes the verdict. */
  warnings: string[]
}

/** The review of a change: the one on record, or else a new one, which is then kept. */
export async function reviewChange(workspace: Workspace, target: Target): Promise<Reviewed> {
  return (await recallReview(workspace, target)) ?? reviewAnew(workspace, target)
}

/** The review on record for this change, judged by today's dismissals. */
export async function recallReview(workspace: Workspace, target: Target): Promise<Reviewed | undefined> {
  const recorded = reviewOnRecord(workspace, target)
  if (!recorded) return undefined
  const judged = judge([...recorded.findings, ...recorded.dismissed], readDismissals(workspace.repo))
  const ids = ({ findings }: typeof judged): string => findings.map(({ id }) => id).join()
  if (ids(judged) === ids(recorded))
    return { review: { ...recorded, source: target.source }, reused: true, warnings: [] }
  const review = { ...recorded, ...judged, ...stamp(), source: target.source }
  return { review, reused: true, warnings: await keepReview(workspace, review) }
}

export async function reviewAnew(workspace: Workspace, target: Target): Promise<Reviewed> {
  const { repo, base, tree, source } = target
  const { applyRules } = await import('./rules/apply.ts')
  const { findings, files, skipped, patchId, risk } = await applyRules({ ...workspace, repo }, { base, tree })
  const review: Review = {
    ...stamp(),
    base,
    tree,
    patchId,
    source,
    branch: currentBranch(repo),
    ...judge(findings, readDismissals(repo)),
    classification: 'RULES-ONLY',
    mode: modeFor(risk.score),
    risk,
    reviewers: ['rules'],
    skipped,
    files,
  }
  return { review, reused: false, warnings: await keepReview(workspace, review) }
}

const modeFor = (risk: number): Mode => (risk < 30 ? 'cost' : risk <= 70 ? 'balanced' : 'quality')
