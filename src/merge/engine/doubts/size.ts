// The more a side changed, the less a fit as text says.

import { isCosmetic } from '../weave/draft.ts'
import { linesOf } from '../weave/tokens.ts'
import { awayFrom, type Pairing, sharePlace } from './pairing.ts'

const MAX_EDIT_TOKENS = 22
const MAX_CONFLICT_TOKENS = 40
const MAX_ADDED_LINES = 40

export function changesMuch({ draft, own, others }: Pairing): boolean {
  const [mine, theirs] = [awayFrom(others, own), awayFrom(own, others)]
  const size = mine.reduce((sum, edit) => sum + edit.removed.length + edit.added.length, 0)
  const isLarge = size > MAX_EDIT_TOKENS || draft.base.length > MAX_CONFLICT_TOKENS
  return isLarge && theirs.length > 0 && mine.some((edit) => !isCosmetic(edit, draft))
}

export function addsMuch({ own, others }: Pairing): boolean {
  return own.some((a) => others.some((b) => sharePlace(a, b)) && linesOf(a.added).length >= MAX_ADDED_LINES)
}
