// Titled lists, as the code map's reports draw them.
import type { Place } from '../../codemap/changes/report.ts'
import { bold, cyan, dim } from '../../terminal/colour.ts'
import { terminalWidth, wrap } from '../../terminal/layout.ts'
import { safe } from '../../terminal/safe.ts'

/** Nothing at all when there are no lines. */
export const section = (title: string, lines: string[]): string[] =>
  lines.length > 0 ? ['', ...wrap(bold(title)), ...lines] : []

/** The first `most` items, and a count of the rest. */
export function capped<Item>(items: Item[], most: number, draw: (item: Item) => string[]): string[] {
  const more = items.length > most ? wrap(dim(`and ${items.length - most} more; list them with --all`), '  ') : []
  return [...items.slice(0, most).flatMap(draw), ...more]
}

export const placeText = ({ path, line, name }: Place): string =>
  [cyan(`${safe(path)}:${line}`), name && safe(name)].filter(Boolean).join('  ')

/** What does not fit on the first line is indented, so that it is not taken for the next item. */
export function itemLines(text: string, first = '  '): string[] {
  const whole = wrap(text, first)
  if (whole.length === 1) return whole
  return wrap(text, first, terminalWidth() - 2).map((line, at) => (at === 0 ? line : `  ${line}`))
}
