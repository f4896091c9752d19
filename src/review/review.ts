import type { Settings, Workspace } from '../config/load.ts'
import { chosenProviders } from '../providers/choice.ts'
import { DEFERRED } from '../records/model-review.ts'
import type { Review, Risk } from '../records/review.ts'
import { stamp } from '../records/stamp.ts'
import { readDismissals } from './dismissals.ts'
import { keepReview } from './keep.ts'
import { modeFor } from './mode.ts'
import type { Progress } from './models/session.ts'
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

export interface ReviewOptions {
  /** Once the rules block, the models' turn is put off: nobody waits for, or pays for, a change that must change. */
  failFast?: boolean
  progress?: Progress
  /** Told while the review of this change in another process is awaited. */
  onJoin?(): void
}

export const usesModels = (settings: Settings): boolean =>
  !settings.get('CCG_GATE_OFFLINE') && chosenProviders(settings).length > 0

/** The review of a change: the one on record, or else a new one, which is then kept. */
export async function reviewChange(workspace: Workspace, target: Target, options?: ReviewOptions): Promise<Reviewed> {
  return (await recallReview(workspace, target)) ?? reviewAnew(workspace, target, options)
}

/** The review on record for this change, judged by today's dismissals. */
export async function recallReview(workspace: Workspace, target: Target): Promise<Reviewed | undefined> {
  const recorded = reviewOnRecord(workspace, target)
  // Storing a key chooses a provider without changing the policy.
  if (!recorded || usesModels(workspace.settings) !== Boolean(recorded.models)) return undefined
  const judged = judge([...recorded.findings, ...recorded.dismissed], readDismissals(workspace.repo))
  if (recorded.models?.deferred && judged.verdict !== 'fix-required') return undefined
  const ids = ({ findings }: typeof judged): string => findings.map(({ id }) => id).join()
  if (ids(judged) === ids(recorded))
    return { review: { ...recorded, source: target.source }, reused: true, warnings: [] }
  const risk = await riskAfter(recorded.risk, judged)
  const review = { ...recorded, ...judged, risk, ...stamp(), source: target.source }
  return { ...(await keep(workspace, review)), reused: true }
}

export async function reviewAnew(workspace: Workspace, target: Target, options: ReviewOptions = {}): Promise<Reviewed> {
  const review = await reviewByRules(workspace, target)
  if (!usesModels(workspace.settings))
    return keep(workspace, options.failFast ? review : await addReach({ ...workspace, repo: target.repo }, review))
  if (options.failFast && review.verdict === 'fix-required') return keep(workspace, { ...review, models: DEFERRED })

  const [{ startDeadline }, { addModelReview }, { inTurn }] = await Promise.all([
    import('../providers/call.ts'),
    import('./models/stage.ts'),
    import('./models/turn.ts'),
  ])
  const { repo } = target
  const deadline = startDeadline(workspace.settings)
  return inTurn({ repo, change: target, deadline, onWait: options.onJoin }, async (waited) => {
    const joined = waited ? await recallReview(workspace, target) : undefined
    if (joined && !joined.review.models?.deferred) return joined
    return keep(workspace, await addModelReview({ ...workspace, repo }, review, deadline, options.progress))
  })
}

/** The built-in part of a review. It is not kept. */
export async function reviewByRules(workspace: Workspace, { repo, base, tree, source }: Target): Promise<Review> {
  const { applyRules } = await import('./rules/apply.ts')
  const { findings, files, skipped, patchId, risk: withAll } = await applyRules({ ...workspace, repo }, { base, tree })
  const judged = judge(findings, readDismissals(repo))
  const risk = await riskAfter(withAll, judged)
  return {
    ...stamp(),
    base,
    tree,
    patchId,
    source,
    ...judged,
    classification: 'RULES-ONLY',
    mode: modeFor(workspace.settings, risk),
    risk,
    reviewers: ['rules'],
    skipped,
    files,
  }
}

// A dismissed finding would otherwise keep the score high, and with it the dearest models. Theirs never count.
async function riskAfter(risk: Risk, { findings }: Pick<Review, 'findings'>): Promise<Risk> {
  const { withFindings } = await import('./risk.ts')
  return withFindings(
    risk,
    findings.filter(({ source }) => !source.startsWith('model:')),
  )
}

// Reach takes a parse. With no model it decides nothing, so a commit does not wait for it.
async function addReach(workspace: Workspace, review: Review): Promise<Review> {
  const { findNeighbours, withReach } = await import('./collateral/neighbours.ts')
  return withReach(workspace, review, await findNeighbours(workspace, review))
}

async function keep(workspace: Workspace, review: Review): Promise<Reviewed> {
  return { review, reused: false, warnings: await keepReview(workspace, review) }
}
