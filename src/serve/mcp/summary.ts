import type { ChangedSymbol, ChangeReport } from '../../codemap/changes/report.ts'
import { deltaSummary } from '../../push/wording.ts'
import type { DependencyChange, DependencyDelta } from '../../records/dependencies.ts'
import { escapeMarkdown } from '../../review/markdown.ts'
import { safe } from '../../terminal/safe.ts'
import { firstRows, plural } from '../../text.ts'
import { placeLine } from './code.ts'

const MOST_ROWS = 30

/** The body of a pull request. It tells what the map knows, and so claims no test result. */
export function summaryMarkdown(report: ChangeReport, delta: DependencyDelta, since: string): string[] {
  const { files, symbols, services, untested, tests } = report
  const own = symbols.filter(({ inTests }) => !inTests)
  const breaks = ({ change }: ChangedSymbol): boolean => change !== 'added' && change !== 'changed'
  const symbolRow = ({ change, name, path, was, callers }: ChangedSymbol): string =>
    `${name} in ${path}: ${change}${was ? `, was ${was}` : ''}${callers.length > 0 ? `, ${plural(callers.length, 'use')}` : ''}`
  const withSymbols = new Set(own.map(({ path }) => path))
  const direct = delta.changes.filter((change) => change.direct)
  return [
    escapeMarkdown(`Since ${since}: ${plural(symbols.length, 'symbol')} in ${plural(files.length, 'file')}.`),
    ...section('Removed, renamed or with a new signature', own.filter(breaks).map(symbolRow)),
    ...section('Added or changed', own.filter((symbol) => !breaks(symbol)).map(symbolRow)),
    ...section(
      'Other files',
      files.filter(({ path }) => !withSymbols.has(path)).map(({ path, status }) => `${path}: ${status}`),
    ),
    ...section(
      'Services reached',
      services.map(({ name, reason }) => `${name} (${reason})`),
    ),
    ...section(
      'Dependencies',
      delta.changes.length > 0 ? [deltaSummary(delta.changes), ...direct.map(dependencyLine)] : [],
    ),
    ...section(
      'Tests to run',
      tests.commands.map(({ shown }) => shown),
      asCode,
    ),
    ...section('No test reaches', untested.map(placeLine)),
    ...section('Not checked', [
      ...report.notChecked,
      ...delta.notChecked.map(({ file, reason }) => `${file}: ${reason}`),
    ]),
  ]
}

export const dependencyLine = ({ kind, name, from, to, direct }: DependencyChange): string =>
  `${kind} ${name} ${[from, to].filter(Boolean).join(' to ')}${direct ? '' : ', transitive'}`

// A command is there to be copied. One with a backtick would end its span early.
const asCode = (text: string): string => (text.includes('`') ? escapeMarkdown(text) : `\`${safe(text)}\``)

function section(title: string, rows: string[], format = escapeMarkdown): string[] {
  const shown = firstRows(rows.map(format), MOST_ROWS).map((row) => `- ${row}`)
  return rows.length > 0 ? ['', `## ${title}`, '', ...shown] : []
}
