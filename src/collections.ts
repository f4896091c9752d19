/** One item for each key: the last, in the place of the first. */
export const uniqueBy = <Item>(items: Item[], keyOf: (item: Item) => unknown): Item[] => [
  ...new Map(items.map((item) => [keyOf(item), item])).values(),
]

/** Whether parsed data is a table of keys, as opposed to a list or a scalar. */
export const isTable = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
