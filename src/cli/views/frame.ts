import { bold, dim } from '../../terminal/colour.ts'
import { pad, stringWidth, terminalWidth, truncate } from '../../terminal/layout.ts'

export interface Section {
  title: string
  lines: string[]
}

const WIDEST = 88
const MARGINS = '│  │'.length

/** The columns that a frame leaves for its lines. */
export const frameWidth = (): number => Math.min(terminalWidth(), WIDEST) - MARGINS

/** Titled sections in one box. An empty section is left out, and a line that is too long is cut. */
export function frame(sections: Section[]): string[] {
  const width = frameWidth()
  const rule = (title: string, left: string, right: string): string => {
    const label = title && ` ${bold(truncate(title, width - 2))} `
    return `${dim(`${left}─`)}${label}${dim('─'.repeat(width + 1 - stringWidth(label)) + right)}`
  }
  const row = (line: string): string => `${dim('│')} ${pad(truncate(line, width), width)} ${dim('│')}`
  return [
    ...sections
      .filter(({ lines }) => lines.length > 0)
      .flatMap(({ title, lines }, at) => [at === 0 ? rule(title, '╭', '╮') : rule(title, '├', '┤'), ...lines.map(row)]),
    rule('', '╰', '╯'),
  ]
}

/** `left` and `right` at the two ends of a line, or on a line each when `left` would keep under `least` columns. */
export function spread(left: string, right: string, width: number, least = stringWidth(left)): string[] {
  const room = width - stringWidth(right) - 2
  return room < least ? [left, `  ${right}`] : [`${pad(truncate(left, room), room)}  ${right}`]
}
