import type { Settings } from '../config/load.ts'
import type { Mode, Risk } from '../records/review.ts'

export function modeFor(settings: Settings, { score }: Risk): Mode {
  const forced = settings.get('CCG_MODE')
  if (forced !== 'auto') return forced
  return score < 30 ? 'cost' : score <= 70 ? 'balanced' : 'quality'
}
