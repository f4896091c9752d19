// The more a side changed, the less a fit as text says.

import { type Draft, type Edit, isCosmetic, removesLines } from '../weave/draft.ts'
import { isBalanced, linesOf, type Token } from '../weave/tokens.ts'
import { awayFrom, isNewLines, linesAround, type Pairing, sharePlace, touch } from './pairing.ts'

const MAX_EDITS = 3
const MAX_EDIT_TOKENS = 16
const MAX_CONFLICT_LINES = 5
const MAX_ADDED_LINES = 40

export function changesMuch({ draft, own, others }: Pairing): boolean {
  const [mine, theirs] = [awayFrom(others, own), awayFrom(own, others)]
  if (areIndependent(mine, theirs, draft)) return false
  const size = mine.reduce((sum, edit) => sum + edit.removed.length + edit.added.length, 0)
  const count = mine.filter((edit) => !isCosmetic(edit, draft)).length
  const isLarge =
    size > MAX_EDIT_TOKENS || linesOf(draft.base).length > MAX_CONFLICT_LINES || count + theirs.length > MAX_EDITS
  return isLarge && count > 0 && theirs.length > 0
}

/** Whether the edits have nothing to do with each other, however many they are. */
function areIndependent(mine: Edit[], theirs: Edit[], draft: Draft): boolean {
  const extendsRemoved = (a: Edit, b: Edit): boolean => a.added.length === 0 && isNewLines(b) && touch(a, b)
  if (mine.some((a) => theirs.some((b) => extendsRemoved(a, b) || extendsRemoved(b, a)))) return false
  // Settings stand alone, so edits to different ones do not add up.
  if (draft.profile.data && !shareLine(mine, theirs, draft)) return true
  return onlyDeletesLines(mine, draft) || onlyDeletesLines(theirs, draft)
}

function shareLine(mine: Edit[], theirs: Edit[], draft: Draft): boolean {
  const edited = (edits: Edit[]): Token[] => edits.flatMap((edit) => (isNewLines(edit) ? [] : linesAround(edit, draft)))
  const lines = new Set(edited(mine))
  return edited(theirs).some((token) => lines.has(token))
}

/** Code that is gone matters only through its names and what is added to it, and other doubts look at those. */
const onlyDeletesLines = (edits: Edit[], draft: Draft): boolean =>
  !draft.profile.prose &&
  edits.every((edit) => edit.added.length === 0 && removesLines(edit, draft) && isBalanced(edit.removed))

export function addsMuch({ own, others }: Pairing): boolean {
  return own.some((a) => others.some((b) => sharePlace(a, b)) && linesOf(a.added).length >= MAX_ADDED_LINES)
}
