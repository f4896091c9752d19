// Tokens are merged without their white space. This stage merges that, and lays the pieces out as text.

import { type Branch, other, type Side } from '../segments.ts'
import type { Span } from '../spans.ts'
import { type Draft, type Piece, removesLines } from './draft.ts'
import { indentOf, startsLine, type Token } from './tokens.ts'

export interface Layout {
  text: string
  spans: Map<Piece, Span>
  /** Set when the two sides disagree about some line's indentation. */
  guessedIndent: boolean
}

export function layOut(pieces: Piece[], draft: Draft): Layout {
  const layout: Layout = { text: '', spans: new Map(), guessedIndent: false }
  let previous: Piece | undefined
  for (const piece of pieces) {
    if (isStrayComma(previous, piece)) continue
    const standIn = asReplacement(piece, 0, draft)
    const merged = piece.gap ?? gapBetween(previous && asReplacement(previous, -1, draft), standIn, draft)
    // One side's trailing space would break the line that the other side now continues.
    const gap = previous?.edit && previous.token.text.endsWith('\\') ? merged.replace(/^[ \t]+(?=\r?\n)/, '') : merged
    const lineBreak = gap.slice(0, gap.lastIndexOf('\n') + 1)
    const indents = lineBreak && !piece.token.verbatim ? indentsFor(standIn, gap.slice(lineBreak.length), draft) : []
    layout.guessedIndent ||= new Set(indents).size > 1
    layout.text += indents.length > 0 ? lineBreak + indents[0] : gap
    const text = threeWay(piece.base?.text, piece.ours?.text, piece.theirs?.text) ?? piece.token.text
    // The first gap opens with the newline of the line above, which is not ours to write.
    layout.spans.set(piece, { start: layout.text.length - 1, end: layout.text.length - 1 + text.length })
    layout.text += text
    previous = piece
  }
  return { ...layout, text: layout.text.replace(/^[ \t]*\n/, '') }
}

/** The side that differs from the base. When both do, the longer, so that the order of the sides does not matter. */
export function threeWay(base?: string, ours?: string, theirs?: string): string | undefined {
  if (ours === undefined || ours === base) return theirs ?? ours
  if (theirs === undefined || theirs === base) return ours
  return ours.length > theirs.length || (ours.length === theirs.length && ours > theirs) ? ours : theirs
}

/** The first or last token of a replacement within a line, or of one token for another, inherits the white space around what it replaced. */
function asReplacement(piece: Piece, end: 0 | -1, draft: Draft): Piece {
  const { edit, token } = piece
  const isOneForOne = edit?.added.length === 1 && edit.removed.length === 1
  const inherits = edit?.added.at(end) === token && (isOneForOne || !removesLines(edit, draft))
  const replaced = inherits ? edit.removed.at(end) : undefined
  if (!edit || !replaced || (replaced.kind === 'comment') !== (token.kind === 'comment')) return piece
  const elsewhere = other(edit.branch)
  return { ...piece, at: replaced.index, base: replaced, [elsewhere]: draft.kept[replaced.index]?.[elsewhere] }
}

/** The gap before a piece on a side where it follows the same token as it does now. */
const gapOn = (side: Side, previous: Piece | undefined, piece: Piece): string | undefined =>
  piece[side]?.index === (previous ? (previous[side]?.index ?? Number.NaN) + 1 : 0) ? piece[side]?.gap : undefined

/** A comma left over when the two sides' edits to one list are put together. */
const isStrayComma = (previous: Piece | undefined, piece: Piece): boolean =>
  piece.token.text === ',' &&
  /^[,([{]$/.test(previous?.token.text ?? '') &&
  (gapOn('ours', previous, piece) ?? gapOn('theirs', previous, piece)) === undefined

function gapBetween(previous: Piece | undefined, piece: Piece, draft: Draft): string {
  const known = threeWay(
    gapOn('base', previous, piece),
    gapOn('ours', previous, piece),
    gapOn('theirs', previous, piece),
  )
  if (known !== undefined) return known
  // These two never stood together. Of the gaps that each had here, one is the base's own and the other is the new one.
  const before = threeWay(piece.base?.gap, piece.ours?.gap, piece.theirs?.gap) ?? piece.token.gap
  if (!previous) return startsLine({ ...piece.token, gap: before }) ? before : `\n${before}`
  const branch: Branch = previous.ours ? 'ours' : 'theirs'
  const after = draft[branch][(previous[branch]?.index ?? 0) + 1]?.gap ?? ''
  const original = draft.base[previous.base ? previous.at + 1 : (previous.edit?.to ?? 0)]?.gap ?? ''
  const breaks = (gap: string): string => gap.slice(0, gap.lastIndexOf('\n') + 1)
  if (!breaks(after)) return breaks(before) || before !== original ? before : after
  if (!breaks(before)) return previous.token.kind === 'comment' ? after : before
  return breaks(before) === breaks(original) ? breaks(after) + before.slice(breaks(before).length) : before
}

/** The indentation of a piece that starts a line: one answer, or several with the likeliest first. */
function indentsFor(piece: Piece, own: string, draft: Draft): string[] {
  const [base, ours, theirs] = [piece.base, piece.ours, piece.theirs].map(lineIndent)
  if (piece.token.kind === 'end') return []
  if (ours !== undefined && theirs !== undefined) {
    const merged = threeWay(base, ours, theirs) ?? own
    return [merged, ...[ours, theirs].filter((indent) => indent !== base)]
  }
  // One side wrote this line; the other may have moved its surroundings in or out.
  const writer: Branch = ours === undefined ? 'theirs' : 'ours'
  const here = draft.base.findLastIndex((token) => token.index <= piece.at && startsLine(token))
  const above = draft.base.findLastIndex((token) => token.index < piece.at && startsLine(token))
  const between = piece.edit?.removed.length === 0 && here === piece.at
  const neighbours = (between ? [above, here] : [here]).flatMap((at) => draft.kept[at] ?? [])
  const shifted = neighbours.map((neighbour) => shiftLike(neighbour, writer, own))
  const known = shifted.filter((indent) => indent !== undefined)
  return known.length === shifted.length ? known : known.flatMap((indent) => [indent, own])
}

const lineIndent = (token?: Token): string | undefined =>
  token && startsLine(token) && !token.verbatim ? indentOf(token) : undefined

/** An indentation, moved as the other side moved a neighbouring line. Undefined when that line tells nothing. */
function shiftLike(neighbour: Piece, writer: Branch, indent: string): string | undefined {
  const [from, to] = [lineIndent(neighbour[writer]) ?? lineIndent(neighbour.base), lineIndent(neighbour[other(writer)])]
  if (from === undefined || to === undefined || neighbour.token.kind === 'end') return undefined
  if (to === lineIndent(neighbour.base) || to === from) return indent
  if (from && to && from[0] !== to[0])
    return (to[0] ?? '').repeat(Math.round((indent.length * to.length) / from.length))
  return (to[0] ?? from[0] ?? '').repeat(Math.max(indent.length + to.length - from.length, 0))
}
