import type { Branch } from '../segments.ts'
import { type ClashRule, type Piece, tokensOf } from '../weave/draft.ts'
import { changesBetween } from '../weave/edits.ts'
import { keyOf, startsLine, type Token } from '../weave/tokens.ts'

/** Both sides made the same edit, and one of them may have added further lines or list items. */
export const sameEdit: ClashRule = {
  name: 'same-edit',
  reason: 'one side already has the edit that the other made',
  settle(clash) {
    const smaller: Branch = clash.ours.length <= clash.theirs.length ? 'ours' : 'theirs'
    const [small, large] = smaller === 'ours' ? [clash.ours, clash.theirs] : [clash.theirs, clash.ours]
    if (small.length === 0 && large.length > 0) return undefined
    const [few, many] = [units(small), units(large)]
    const extras = changesBetween(few.map(unitKey), many.map(unitKey))
    if (extras.some(({ from, to }) => from < to)) return undefined
    const extra = new Set(extras.flatMap(({ start, end }) => many.slice(start, end).flat()))
    // A base token among the extras is one that the smaller side deleted.
    if ([...extra].some((piece) => piece.base)) return undefined
    let next = 0
    const pieces = large.map((piece) => (extra.has(piece) ? piece : { ...piece, [smaller]: small[next++]?.[smaller] }))
    return { pieces }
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
