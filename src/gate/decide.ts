import type { Settings } from '../config/load.ts'
import type { Review } from '../records/review.ts'
import { plural } from '../text.ts'

/** Why the gate refuses this review, or undefined when it passes. No model is asked. */
export function decide(settings: Settings, { verdict, models }: Review): string | undefined {
  if (verdict === 'fix-required') return 'the review found something to fix'
  if (verdict === 'discuss' && settings.get('CCG_GATE_DISCUSS') === 'block') {
    return 'the verdict is discuss, and CCG_GATE_DISCUSS is block'
  }
  if (models?.unanswered && settings.get('CCG_GATE_UNANSWERED') === 'block') {
    return `no model answered on ${plural(models.unanswered, 'file')}, and CCG_GATE_UNANSWERED is block`
  }
  return undefined
}

/** Whether the gate refuses a review that asking the models again could turn into a pass. */
export const deservesRetry = (settings: Settings, review: Review): boolean =>
  review.models?.complete === false && review.verdict !== 'fix-required' && decide(settings, review) !== undefined
