import type { HotSpots } from './hot.ts'
import type { Lint } from './lints.ts'

export const LINT_TITLES: Record<Lint['rule'], string> = {
  'unreleased-resource': 'Unreleased resources',
  'dead-code': 'Dead code',
  complexity: 'Too complex',
  nesting: 'Deeply nested',
}

export const HOT_TITLES: Record<keyof HotSpots, string> = {
  mostCalled: 'Most called, by callers',
  widest: 'Widest, by callees',
  mostComplex: 'Most complex',
  churning: 'Complex and often changed, by complexity × commits',
  deepestChains: 'Deepest call chains',
}
