import { deltaSummary } from '../../push/wording.ts'
import type { DependencyChange, DependencyDelta } from '../../records/dependencies.ts'
import { bold, cyan, dim, green, red, yellow } from '../../terminal/colour.ts'
import { pad, stringWidth, terminalWidth, wrap } from '../../terminal/layout.ts'
import { safe } from '../../terminal/safe.ts'

const MOST_TRANSITIVE = 20
const WIDEST_NAME = 40
const MARKS = {
  added: green('+'),
  removed: red('-'),
  upgraded: cyan('↑'),
  downgraded: yellow('↓'),
  changed: yellow('~'),
}

export function deltaView({ changes, notChecked }: DependencyDelta, since = 'HEAD', all = false): string[] {
  const sections = [...new Set(changes.map(({ file }) => file))].flatMap((file) => {
    const own = changes.filter((change) => change.file === file)
    // Direct changes come first, and are all shown.
    const shown = all ? own : own.slice(0, own.filter(({ direct }) => direct).length + MOST_TRANSITIVE)
    const more = own.length - shown.length
    return [
      ...wrap(bold(safe(file))),
      ...versionLines(shown, terminalWidth() - 2).map((line) => `  ${line}`),
      ...(more > 0 ? wrap(dim(`and ${more} more transitive; list them with --all`), '  ') : []),
      '',
    ]
  })
  const none = notChecked.length > 0 ? [] : wrap(`No locked dependency changed since ${safe(since)}.`)
  return [
    ...sections,
    ...(changes.length > 0 ? wrap(`Since ${safe(since)}: ${deltaSummary(changes)}.`) : none),
    ...notChecked.flatMap(({ file, reason }) => notCheckedLines(`${file}: ${reason}`)),
  ]
}

export const notCheckedLines = (reason: string, width?: number): string[] =>
  wrap(`${yellow('Not checked:')} ${safe(reason)}`, '', width)

/** A line for each change, with its versions in one column with those of `beside`. */
export function versionLines(changes: DependencyChange[], width: number, beside = changes): string[] {
  const longest = beside.reduce((most, { name }) => Math.max(most, stringWidth(safe(name))), 0)
  return changes.flatMap(({ kind, name, from, to, direct }) => {
    const versions = safe([from, to].filter(Boolean).join(' → ')) + (direct ? '' : dim('  transitive'))
    const line = `${MARKS[kind]} ${pad(safe(name), Math.min(longest, WIDEST_NAME))}  ${versions}`
    return stringWidth(line) <= width ? [line] : wrap(`${safe(name)}  ${versions}`, `${MARKS[kind]} `, width)
  })
}
