// The more a side changed, the less a fit as text says.

import { isCosmetic } from '../weave/draft.ts'
import { linesOf } from '../weave/tokens.ts'
import { awayFrom, type Pairing, sharePlace } from './pairing.ts'

const MAX_EDITS = 3
const MAX_EDIT_TOKENS = 16
const MAX_CONFLICT_LINES = 5
const MAX_ADDED_LINES = 40

export function changesMuch({ draft, own, others }: Pairing): boolean {
  const [mine, theirs] = [awayFrom(others, own), awayFrom(own, others)]
  const size = mine.reduce((sum, edit) => sum + edit.removed.length + edit.added.length, 0)
  const count = mine.filter((edit) => !isCosmetic(edit, draft)).length
  const isLarge =
    size > MAX_EDIT_TOKENS || linesOf(draft.base).length > MAX_CONFLICT_LINES || count + theirs.length > MAX_EDITS
  return isLarge && count > 0 && theirs.length > 0
}

export function addsMuch({ own, others }: Pairing): boolean {
  return own.some((a) => others.some((b) => sharePlace(a, b)) && linesOf(a.added).length >= MAX_ADDED_LINES)
}
