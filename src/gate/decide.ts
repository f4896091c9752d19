import type { Settings } from '../config/load.ts'
import type { Review } from '../records/review.ts'

/** Why the gate refuses this review, or undefined when it passes. No model is asked. */
export function decide(settings: Settings, { verdict }: Review): string | undefined {
  if (verdict === 'fix-required') return 'the review found something to fix'
  if (verdict === 'discuss' && settings.get('CCG_GATE_DISCUSS') === 'block') {
    return 'the verdict is discuss, and CCG_GATE_DISCUSS is block'
  }
  return undefined
}
