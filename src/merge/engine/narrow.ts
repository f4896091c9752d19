import type { Clash, Draft, Piece } from './draft.ts'
import { splitLines } from './lines.ts'
import type { Clean, Open, Side } from './segments.ts'
import { startsLine, type Token, textOf } from './tokens.ts'

/** A place where a conflict can be cut in two: a line number on each side. */
export type Cut = Record<Side, number>

const SIDES = ['base', 'ours', 'theirs'] as const

/** The nearest line starts, before and after each clash, that no edit reaches across. */
export function cutsAround(clashes: Clash[], draft: Draft): Cut[] {
  const places = draft.kept.flatMap((piece) => placeBefore(piece, draft) ?? [])
  const chosen = clashes.flatMap(({ from, to }) => [
    places.findLast(({ base }) => base.index <= from && (base.index < to || from < to || from === 0)),
    places.find(({ base }) => base.index >= to && base.index > from),
  ])
  const lineOf = (side: Side, { index }: Token): number =>
    textOf(draft[side].slice(0, index + 1)).split('\n').length - 2
  return places
    .filter((place) => chosen.includes(place) && place.base.index > 0 && place.base.kind !== 'end')
    .map(({ base, ours, theirs }) => ({
      base: lineOf('base', base),
      ours: lineOf('ours', ours),
      theirs: lineOf('theirs', theirs),
    }))
}

/** Each side's token at the boundary before a base token, if all three start a line there. */
function placeBefore({ at, token, ...kept }: Piece, { edits, ...sides }: Draft): Record<Side, Token> | undefined {
  if (!startsLine(token)) return undefined
  const [ours, theirs] = (['ours', 'theirs'] as const).map((branch) => {
    const edit = edits.find((one) => one.branch === branch && one.from === at)
    return edit ? sides[branch][edit.next.index - edit.added.length] : kept[branch]
  })
  return ours && theirs && startsLine(ours) && startsLine(theirs) ? { base: token, ours, theirs } : undefined
}

export function cutConflict(conflict: Open, cuts: Cut[]): Open[] {
  const lines = SIDES.map((side) => splitLines(conflict[side]))
  return [undefined, ...cuts].map((from, i) => {
    const [base = '', ours = '', theirs = ''] = SIDES.map((side, s) =>
      lines[s]?.slice(from?.[side], cuts[i]?.[side]).join(''),
    )
    return { kind: 'open', base, ours, theirs }
  })
}

/** What git's own rules make of a part of a conflict. */
export function asClean({ base, ours, theirs }: Open): Clean | undefined {
  if (ours === theirs || theirs === base) return { kind: 'clean', text: ours }
  return ours === base ? { kind: 'clean', text: theirs } : undefined
}
