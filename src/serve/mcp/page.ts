import * as z from 'zod'
import { grouped } from '../../text.ts'

/** About 5,000 tokens: clients cut an answer, or put it in a file, at not many more. */
export const PAGE_CHARACTERS = 20_000
export const LONGEST_LINE = 4000

export const PAGE = { limit: z.int().min(1).max(1000).optional(), offset: z.int().min(0).max(1e9).optional() }

export interface Paging {
  limit?: number
  offset?: number
}

/** The lines of one page of items, and how to get the next. Items that come one by one are read only that far. */
export function page<Item>(
  items: Iterable<Item>,
  { limit, offset = 0 }: Paging,
  usualLimit: number,
  draw: (item: Item, previous?: Item) => string | string[],
): string[] {
  const total = Array.isArray(items) ? ` of ${grouped(items.length)}` : ''
  const lines: string[] = []
  let [at, characters] = [0, 0]
  let previous: Item | undefined
  for (const item of items) {
    if (at >= offset + (limit ?? usualLimit) || characters > PAGE_CHARACTERS) {
      return [...lines, `Shown ${offset + 1}-${at}${total}. For more: offset ${at}.`]
    }
    if (at++ < offset) continue
    for (const line of [draw(item, previous)].flat()) {
      lines.push(line)
      characters += Math.min(line.length, LONGEST_LINE)
    }
    previous = item
  }
  return offset > 0 && at <= offset ? [`Nothing is at offset ${offset}: the list has ${grouped(at)}.`] : lines
}

export const pageOfLines = (lines: string[], paging: Paging, usualLimit = 200): string[] =>
  page(lines, paging, usualLimit, (line) => line)

/** Draws an item under its path, which is given once for a run of them. */
export const underPath =
  <Item extends { path: string }>(draw: (item: Item) => string) =>
  (item: Item, previous?: Item): string[] => [...(item.path === previous?.path ? [] : [item.path]), `  ${draw(item)}`]

/** No lines at all when there are no rows. */
export const titled = (title: string, rows: string[]): string[] =>
  rows.length > 0 ? [`${title}:`, ...rows.map((row) => `  ${row}`)] : []

export const orElse = (lines: string[], otherwise: string): string[] => (lines.length > 0 ? lines : [otherwise])
