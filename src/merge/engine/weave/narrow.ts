import { splitLines } from '../lines.ts'
import { BRANCHES, type Clean, mapSides, type Open, type Side } from '../segments.ts'
import type { Clash, Draft, Piece } from './draft.ts'
import { startsLine, type Token, textOf } from './tokens.ts'

/** A place where a conflict can be cut in two: a line number on each side. */
export type Cut = Record<Side, number>

/** The nearest line starts, before and after each clash, that no edit reaches across. */
export function cutsAround(clashes: Clash[], draft: Draft): Cut[] {
  const places = draft.kept.flatMap((piece) => placeBefore(piece, draft) ?? [])
  const chosen = clashes.flatMap(({ from, to }) => [
    places.findLast(({ base }) => base.index <= from && (base.index < to || from < to || from === 0)),
    places.find(({ base }) => base.index >= to && base.index > from),
  ])
  const lineOf = ({ index }: Token, side: Side): number =>
    textOf(draft[side].slice(0, index + 1)).split('\n').length - 2
  return places
    .filter((place) => chosen.includes(place) && place.base.index > 0 && place.base.kind !== 'end')
    .map((place) => mapSides(place, lineOf))
}

/** Each side's token at the boundary before a base token, if all three start a line there. */
function placeBefore({ at, token, ...kept }: Piece, { edits, ...sides }: Draft): Record<Side, Token> | undefined {
  if (!startsLine(token)) return undefined
  const [ours, theirs] = BRANCHES.map((branch) => {
    const edit = edits.find((one) => one.branch === branch && one.from === at)
    return edit ? sides[branch][edit.next.index - edit.added.length] : kept[branch]
  })
  return ours && theirs && startsLine(ours) && startsLine(theirs) ? { base: token, ours, theirs } : undefined
}

export function cutConflict(conflict: Open, cuts: Cut[]): Open[] {
  const lines = mapSides(conflict, splitLines)
  return [undefined, ...cuts].map((from, i) => ({
    kind: 'open',
    ...mapSides(lines, (all, side) => all.slice(from?.[side], cuts[i]?.[side]).join('')),
  }))
}

/** What git's own rules make of a part of a conflict. */
export function asClean({ base, ours, theirs }: Open): Clean | undefined {
  if (ours === theirs || theirs === base) return { kind: 'clean', text: ours }
  return ours === base ? { kind: 'clean', text: theirs } : undefined
}
