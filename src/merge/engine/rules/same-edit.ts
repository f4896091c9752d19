import type { Branch } from '../segments.ts'
import { type ClashRule, opensSection, type Piece, tokensOf } from '../weave/draft.ts'
import { changesBetween } from '../weave/edits.ts'
import { keyOf, linesOf, startsLine, type Token } from '../weave/tokens.ts'

const REFILED = 'both sides added the same setting, in different sections'
const REPEATED = 'both sides added the same line, in different places'

/** Both sides made the same edit, and one of them may have added further lines or list items. */
export const sameEdit: ClashRule = {
  name: 'same-edit',
  reason: 'one side already has the edit that the other made',
  settle(clash, draft) {
    const smaller: Branch = clash.ours.length <= clash.theirs.length ? 'ours' : 'theirs'
    const [small, large] = smaller === 'ours' ? [clash.ours, clash.theirs] : [clash.theirs, clash.ours]
    if (small.length === 0 && large.length > 0) return undefined
    const [few, many] = [units(small), units(large)]
    const extras = changesBetween(few.map(unitKey), many.map(unitKey))
    if (extras.some(({ from, to }) => from < to)) return undefined
    const further = extras.flatMap(({ start, end }) => many.slice(start, end))
    const extra = new Set(further.flat())
    // A base token among the extras is one that the smaller side deleted.
    if ([...extra].some((piece) => piece.base)) return undefined
    let next = 0
    const pieces = large.map((piece) => (extra.has(piece) ? piece : { ...piece, [smaller]: small[next++]?.[smaller] }))
    const inner = extras.flatMap(({ from, start, end }) => (from < few.length ? many.slice(start, end) : []))
    if (inner.some((unit) => opensSection(tokensOf(unit), draft))) return { pieces, doubt: REFILED }
    const elsewhere = draft.edits.filter((edit) => edit.branch === smaller && !clash.edits.includes(edit))
    const addedThere = new Set(elsewhere.flatMap(({ added }) => linesOf(added).map(keyOf)))
    const isRepeated = further.map(unitKey).some((key) => /\w/.test(key) && addedThere.has(key))
    return { pieces, doubt: isRepeated ? REPEATED : undefined }
  },
}

const unitKey = (unit: Piece[]): string => keyOf(tokensOf(unit))

/** Cut at line starts and around commas, so that `x` is never taken for a part of `x + 1`. */
function units(pieces: Piece[]): Piece[][] {
  const found: Piece[][] = []
  let previous: Token | undefined
  for (const piece of pieces) {
    if (!previous || startsLine(piece.token) || piece.token.text === ',' || previous.text === ',') found.push([])
    found.at(-1)?.push(piece)
    previous = piece.token
  }
  return found
}
