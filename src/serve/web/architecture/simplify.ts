// Keeps a diagram readable however large the code is.
import { plural } from '../../../text.ts'
import type { Arrow, Box, Drawing } from './diagram.ts'

const [MOST_BOXES, MOST_OUTSIDE] = [18, 4]
/** Past this many, an arrow is drawn only if a box would otherwise have none. */
const MOST_ARROWS = 16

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
  const standIns = new Set(all.flatMap(({ id, outside }) => (outside ? id : [])))
  // What goes on inside matters more than any amount of traffic with the outside.
  const strength = ({ from, to, weight }: Arrow): number =>
    standIns.has(from) || standIns.has(to) ? (1 - 1 / (1 + weight)) / 2 : Math.log2(1 + weight)
  const weights = new Map<string, number>()
  for (const arrow of allArrows)
    for (const end of [arrow.from, arrow.to]) weights.set(end, (weights.get(end) ?? 0) + strength(arrow))
  const ranked = all.toSorted(
    (a, b) =>
      Number(b.id === pinned) - Number(a.id === pinned) ||
      Number(b.changed ?? false) - Number(a.changed ?? false) ||
      Number(a.kind === 'aside') - Number(b.kind === 'aside') ||
      (weights.get(b.id) ?? 0) - (weights.get(a.id) ?? 0),
  )
  const inner = new Set(ranked.flatMap(({ id, outside }) => (outside ? [] : id)).slice(0, MOST_BOXES))
  const near = new Set(allArrows.flatMap(({ from, to }) => (inner.has(from) || inner.has(to) ? [from, to] : [])))
  const outer = ranked.flatMap(({ id, outside }) => (outside && near.has(id) ? id : [])).slice(0, mostOutside)
  const kept = new Set([...inner, ...outer])
  const arrows = markMinor(
    [...kept],
    inner,
    allArrows.filter(({ from, to }) => kept.has(from) && kept.has(to)).sort((a, b) => strength(b) - strength(a)),
  )
  const folded = all.filter(({ id }) => !kept.has(id))
  const minor = arrows.filter((arrow) => arrow.minor).length
  return {
    boxes: all.filter(({ id }) => kept.has(id)),
    arrows,
    folded,
    notes: [
      folded.length > 0 && `${plural(folded.length, 'more box', 'more boxes')} in the list`,
      minor > 0 && `${plural(minor, 'weaker link')} on hover`,
    ].filter((note) => note !== false),
  }
}

/** Each box keeps the strongest arrow to it, or else from it. That is nearly a tree, so it shows the layers. */
function markMinor(boxes: string[], inner: Set<string>, strongest: Arrow[]): Arrow[] {
  const main = (id: string) => strongest.find(({ to }) => to === id) ?? strongest.find(({ from }) => from === id)
  const major = new Set(boxes.flatMap((id) => main(id) ?? []))
  const goesBack = (arrow: Arrow): boolean => [...major].some(({ from, to }) => from === arrow.to && to === arrow.from)
  const inside = strongest.filter(({ from, to }) => inner.has(from) && inner.has(to))
  for (const arrow of inside) if (major.size < MOST_ARROWS && !goesBack(arrow)) major.add(arrow)
  return strongest.map((arrow) => (major.has(arrow) ? arrow : { ...arrow, minor: true }))
}
