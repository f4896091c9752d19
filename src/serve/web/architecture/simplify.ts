// Keeps a diagram readable however large the code is.
import { plural } from '../../../text.ts'
import type { Arrow, Box, Drawing } from './diagram.ts'

const [MOST_BOXES, MOST_OUTSIDE] = [20, 6]
const ARROWS_PER_BOX = 1.2

/** One arrow for each pair of different ends, weighing as much as all of them. */
export function sumArrows(pairs: [from: string, to: string][]): Arrow[] {
  const arrows = new Map<string, Arrow>()
  for (const [from, to] of pairs.filter(([from, to]) => from !== to)) {
    const key = `${from}\0${to}`
    arrows.set(key, { from, to, weight: (arrows.get(key)?.weight ?? 0) + 1 })
  }
  return [...arrows.values()]
}

/** Keeps the box `pinned`, then those that changed, then the best connected, with the strongest arrows. */
export function simplify(all: Box[], allArrows: Arrow[], pinned?: string, mostOutside = MOST_OUTSIDE): Drawing {
  const weights = new Map<string, number>()
  for (const { from, to, weight } of allArrows)
    for (const end of [from, to]) weights.set(end, (weights.get(end) ?? 0) + weight)
  const ranked = all.toSorted(
    (a, b) =>
      Number(b.id === pinned) - Number(a.id === pinned) ||
      Number(b.changed ?? false) - Number(a.changed ?? false) ||
      (weights.get(b.id) ?? 0) - (weights.get(a.id) ?? 0),
  )
  const inner = new Set(ranked.flatMap(({ id, outside }) => (outside ? [] : id)).slice(0, MOST_BOXES))
  const near = new Set(allArrows.flatMap(({ from, to }) => (inner.has(from) || inner.has(to) ? [from, to] : [])))
  const outer = ranked.flatMap(({ id, outside }) => (outside && near.has(id) ? id : [])).slice(0, mostOutside)
  const kept = new Set([...inner, ...outer])
  const arrows = markMinor(
    allArrows.filter(({ from, to }) => kept.has(from) && kept.has(to)),
    kept.size * ARROWS_PER_BOX,
  )
  const folded = all.filter(({ id }) => !kept.has(id))
  const minor = arrows.filter((arrow) => arrow.minor).length
  return {
    boxes: all.filter(({ id }) => kept.has(id)),
    arrows,
    folded,
    notes: [
      folded.length > 0 &&
        `${plural(folded.length, 'less connected box', 'less connected boxes')} folded into the list`,
      minor > 0 && `${plural(minor, 'weaker link')} drawn only for the box you point at`,
    ].filter((note) => note !== false),
  }
}

/** Every box keeps its strongest arrow. */
function markMinor(arrows: Arrow[], room: number): Arrow[] {
  const strongest = arrows.toSorted((a, b) => b.weight - a.weight)
  const [major, linked] = [new Set<Arrow>(), new Set<string>()]
  for (const arrow of strongest) {
    if (!linked.has(arrow.from) || !linked.has(arrow.to)) major.add(arrow)
    linked.add(arrow.from).add(arrow.to)
  }
  for (const arrow of strongest) if (major.size < room) major.add(arrow)
  return arrows.map((arrow) => (major.has(arrow) ? arrow : { ...arrow, minor: true }))
}
