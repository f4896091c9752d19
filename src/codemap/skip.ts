import type { FileFacts } from './facts.ts'

/** A file without what `ccc:skip` withdrew, renumbered. Its routes keep the old numbers: it is not for the resolver. */
export function withoutSkipped(file: FileFacts): FileFacts {
  if (!file.definitions.some(({ skip }) => skip)) return file
  const kept = file.definitions.filter(({ skip }) => !skip)
  const places = new Map(kept.map(({ index }, place) => [index, place]))
  const moved = <Item extends { within?: number }>(items: Item[]): Item[] =>
    items.flatMap((item) => {
      if (item.within === undefined) return item
      return places.has(item.within) ? { ...item, within: places.get(item.within) } : []
    })
  return {
    ...file,
    definitions: kept.map((each, index) => ({ ...each, index, parent: places.get(each.parent ?? -1) })),
    uses: moved(file.uses),
    notes: moved(file.notes),
    annotations: moved(file.annotations),
  }
}
