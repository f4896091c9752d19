import type { Workspace } from '../config/load.ts'
import { type Reviewed, type ReviewOptions, recallReview, reviewAnew } from '../review/review.ts'
import { isEmpty, stagedTarget, type Target } from '../review/target.ts'
import { recordBypass } from './bypass.ts'
import { decide, deservesRetry } from './decide.ts'

export interface Passage {
  outcome: 'empty' | 'passed' | 'blocked' | 'forced' | 'skipped'
  target: Target
  reviewed?: Reviewed
  /** Why it was blocked, or would have been, or was not reviewed. */
  reason?: string
  warnings: string[]
}

/** Takes what is staged through review and the gate. */
export async function passGate(workspace: Workspace, options?: ReviewOptions): Promise<Passage> {
  const { repo, settings } = workspace
  const target = stagedTarget(repo)
  if (isEmpty(target)) return { outcome: 'empty', target, warnings: [] }
  if (!settings.get('CCG_REVIEW')) {
    const reason = 'CCG_REVIEW is off'
    return { outcome: 'skipped', target, reason, warnings: await recordBypass(target, 'skipped', reason) }
  }

  let reviewed = await recallReview(workspace, target)
  // Whoever forces a commit has seen it blocked, and does not want to wait for another try.
  const stale = !reviewed || (deservesRetry(settings, reviewed.review) && !settings.get('CCG_COMMIT_FORCE'))
  if (stale && !settings.get('CCG_GATE_STRICT')) {
    reviewed = await reviewAnew(workspace, target, { ...options, failFast: true })
  }
  const reason = reviewed ? decide(settings, reviewed.review) : 'this change has no review, and CCG_GATE_STRICT is on'
  const passage = { target, reviewed, reason, warnings: reviewed?.warnings ?? [] }
  if (!reason) return { ...passage, outcome: 'passed' }
  if (!settings.get('CCG_COMMIT_FORCE')) return { ...passage, outcome: 'blocked' }
  passage.warnings.push(...(await recordBypass(target, 'forced', reason, reviewed?.review.id)))
  return { ...passage, outcome: 'forced' }
}
