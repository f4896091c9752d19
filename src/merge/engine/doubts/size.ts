// The more a side changed, the less a fit as text says.

import { type Draft, type Edit, isCosmetic, removesLines } from '../weave/draft.ts'
import { isBalanced, linesOf, type Token } from '../weave/tokens.ts'
import { awayFrom, isCode, isInLine, isNewLines, linesAround, type Pairing, sharePlace, touch } from './pairing.ts'

const MAX_EDITS = 3
const MAX_EDIT_TOKENS = 16
const MAX_RETOUCHED_TOKENS = 32
const MAX_CONFLICT_LINES = 5
const MAX_ADDED_LINES = 40

export function changesMuch({ draft, own, others }: Pairing): boolean {
  const [mine, theirs] = [awayFrom(others, own), awayFrom(own, others)]
  if (areIndependent(mine, theirs, draft)) return false
  const count = mine.filter((edit) => !isCosmetic(edit, draft)).length
  const isLarge =
    sizeOf(mine) > MAX_EDIT_TOKENS ||
    linesOf(draft.base).length > MAX_CONFLICT_LINES ||
    count + theirs.length > MAX_EDITS
  return isLarge && count > 0 && theirs.length > 0
}

const sizeOf = (edits: Edit[]): number => edits.reduce((sum, edit) => sum + edit.removed.length + edit.added.length, 0)

/** Whether the edits have nothing to do with each other, however many they are. */
function areIndependent(mine: Edit[], theirs: Edit[], draft: Draft): boolean {
  const extendsRemoved = (a: Edit, b: Edit): boolean => a.added.length === 0 && isNewLines(b) && touch(a, b)
  if (mine.some((a) => theirs.some((b) => extendsRemoved(a, b) || extendsRemoved(b, a)))) return false
  // Settings stand alone, so edits to different ones do not add up.
  if (draft.profile.data && !shareLine(mine, theirs, draft)) return true
  if (retouchesCode(mine, draft) && retouchesCode(theirs, draft)) return true
  return onlyDeletesLines(mine, draft) || onlyDeletesLines(theirs, draft)
}

function shareLine(mine: Edit[], theirs: Edit[], draft: Draft): boolean {
  const edited = (edits: Edit[]): Token[] => edits.flatMap((edit) => (isNewLines(edit) ? [] : linesAround(edit, draft)))
  const lines = new Set(edited(mine))
  return edited(theirs).some((token) => lines.has(token))
}

/** Edits within lines leave the statements as they were, and the parser checks that they are in different expressions. */
const retouchesCode = (edits: Edit[], draft: Draft): boolean =>
  isCode(draft) &&
  sizeOf(edits) <= MAX_RETOUCHED_TOKENS &&
  edits.every(
    (edit) => isInLine(edit, draft) && ![...edit.removed, ...edit.added].some(({ kind }) => kind === 'comment'),
  )

/** Code that is gone matters only through its names and what is added to it, and other doubts look at those. */
const onlyDeletesLines = (edits: Edit[], draft: Draft): boolean =>
  !draft.profile.prose &&
  edits.every((edit) => edit.added.length === 0 && removesLines(edit, draft) && isBalanced(edit.removed))

/** The new lines that may be whole definitions, to which a small edit nearby means nothing. The parser has to confirm it. */
export function possibleDefinitions(edits: Edit[], draft: Draft): Edit[] {
  if (!isCode(draft) || edits.some(({ removed }) => removed.length > MAX_RETOUCHED_TOKENS)) return []
  // A comment may describe the line that changed, and the items of a list are often all of one shape.
  const standsAlone = ({ added }: Edit): boolean =>
    added[0]?.kind !== 'comment' && added.at(-1)?.kind !== 'comment' && added.at(-1)?.text !== ','
  return edits.filter((edit) => isNewLines(edit) && standsAlone(edit))
}

export const ADDS_MUCH = 'one side added a great deal where the other added too'
export const isLong = (added: Token[]): boolean => linesOf(added).length >= MAX_ADDED_LINES

export function addsMuch({ own, others }: Pairing): boolean {
  return own.some((a) => others.some((b) => sharePlace(a, b)) && isLong(a.added))
}
