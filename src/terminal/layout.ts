// Loading the width tables costs several milliseconds: keep this file off the path of a passing commit.
import stringWidth from 'fast-string-width'
import { wrapAnsi } from 'fast-wrap-ansi'

export { stringWidth }

const [NARROWEST, USUAL, WIDEST] = [20, 80, 100]

// The library's time grows with the square of the length of a word, or of a gap.
const ENDLESS_WORD = /[^ \p{Cc}]{1000}/gu

// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code starts with one
const COLOUR = /\x1b\[\d+m/g
// What is never cut in two: a colour code, a flag, or a character with its marks and what is joined to it.
const UNIT = new RegExp(`${COLOUR.source}|\\p{RI}{2}|.(?:[\\p{M}\\p{EMod}]|\\u200d.)*`, 'gsu')
const LONGEST_CUT = 4000

/** The columns to draw in. */
export function terminalWidth(): number {
  const columns = process.stderr.columns || process.stdout.columns || Number(process.env.COLUMNS) || USUAL
  return Math.min(Math.max(columns, NARROWEST), WIDEST)
}

/** Cuts text to `width` columns. Paths read best cut at the start. */
export function truncate(text: string, width: number, position: 'start' | 'middle' | 'end' = 'end'): string {
  if (stringWidth(text) <= width) return text
  const room = Math.max(width - 1, 0)
  const before = { start: 0, middle: room >> 1, end: room }[position]
  const head = fitting(text.slice(0, LONGEST_CUT).match(UNIT) ?? [], before).join('')
  const tail = fitting(text.slice(-LONGEST_CUT).match(UNIT)?.reverse() ?? [], room - before)
    .reverse()
    .join('')
  // The colour codes of what is cut out stay, so that each colour still ends.
  const colours = text.slice(head.length, text.length - tail.length).match(COLOUR) ?? []
  return `${head}…${colours.join('')}${tail}`
}

/** The leading units that fit in `room` columns. */
function fitting(units: string[], room: number): string[] {
  let used = 0
  const over = units.findIndex((unit) => {
    used += stringWidth(unit)
    return used > room
  })
  return over < 0 ? units : units.slice(0, over)
}

/** Fills text out to `width` columns. */
export const pad = (text: string, width: number): string => text + ' '.repeat(Math.max(width - stringWidth(text), 0))

/** Wraps text to `width` columns, with `first` before the first line and as much space before the others. */
export function wrap(text: string, first = '', width = terminalWidth()): string[] {
  const indent = stringWidth(first)
  const lines = wrapAnsi(text.replace(ENDLESS_WORD, '$& ').replace(/ {1000,}/g, ' '), Math.max(width - indent, 8), {
    hard: true,
  }).split('\n')
  return lines.map((line, index) => (index === 0 ? first : ' '.repeat(indent)) + line)
}

/** Rows with their cells aligned; the last cell is cut to fit. */
export function table(rows: string[][], width = terminalWidth()): string[] {
  const widths: number[] = []
  for (const row of rows) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, stringWidth(cell))
  }
  const line = (row: string[]): string => row.map((cell, column) => pad(cell, widths[column] ?? 0)).join('  ')
  return rows.map((row) => truncate(line(row).trimEnd(), width))
}

/** Titled texts in columns, or one under another when the terminal is too narrow for that. */
export function sideBySide(columns: { title: string; text: string }[], width = terminalWidth()): string[] {
  const each = Math.floor((width - 3 * (columns.length - 1)) / columns.length)
  if (each < 24) return columns.flatMap(({ title, text }) => [truncate(title, width), ...wrap(text, '  ', width)])
  const cells = columns.map(({ title, text }) => [
    truncate(title, each),
    ...wrapAnsi(text, each, { hard: true, trim: false }).split('\n'),
  ])
  return Array.from({ length: Math.max(...cells.map((lines) => lines.length)) }, (_, row) =>
    cells
      .map((lines) => pad(lines[row] ?? '', each))
      .join(' │ ')
      .trimEnd(),
  )
}
