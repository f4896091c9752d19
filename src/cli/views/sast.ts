import { tally } from '../../push/wording.ts'
import { SEVERITIES } from '../../records/finding.ts'
import type { CodeScan } from '../../review/scan-code.ts'
import { dim, green } from '../../terminal/colour.ts'
import { wrap } from '../../terminal/layout.ts'
import { safe } from '../../terminal/safe.ts'
import { plural } from '../../text.ts'
import { asTyped } from '../as-typed.ts'
import { findingView } from './findings.ts'

const MOST_SHOWN = 50
/** Past this many findings, the low ones would bury the rest. */
const MOST_WITH_LOW = 10

export function scanView({ base, files, findings, dismissed, skipped }: CodeScan, all: boolean): string[] {
  const serious = findings.filter(({ severity }) => severity !== 'low')
  const shown = all ? findings : (findings.length > MOST_WITH_LOW ? serious : findings).slice(0, MOST_SHOWN)
  const noun = base === undefined ? 'finding' : 'new finding'
  const where = `in ${plural(files, 'source file')}${base === undefined ? '' : ` changed since ${safe(base)}`}`
  const severities = SEVERITIES.flatMap((each) =>
    tally(findings.map(({ severity }) => severity).filter((severity) => severity === each)),
  ).join(', ')
  const notes = [
    shown.length < findings.length && `${findings.length - shown.length} not shown; list them with --all.`,
    dismissed.length > 0 && `${dismissed.length} dismissed.`,
    skipped.length > 0 && `Files not checked: ${tally(skipped.map(({ reason }) => reason)).join(', ')}.`,
    findings.length > 0 && asTyped('If one is meant, add a ccg:allow comment to its line, or run: ccg dismiss ID'),
  ]
  return [
    ...shown.flatMap(findingView),
    ...wrap(
      findings.length > 0
        ? `${plural(findings.length, noun)} ${where}: ${severities}.`
        : `${green(`No ${noun}`)} ${where}.`,
    ),
    ...notes.flatMap((note) => (note ? wrap(dim(note)) : [])),
  ]
}
