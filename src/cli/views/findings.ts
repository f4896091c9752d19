import type { Finding, Severity } from '../../records/finding.ts'
import { placeOf } from '../../review/wording.ts'
import { bold, cyan, dim, red, yellow } from '../../terminal/colour.ts'
import { pad, wrap } from '../../terminal/layout.ts'
import { safe, safeLines } from '../../terminal/safe.ts'
import { asTyped } from '../as-typed.ts'
import { consensusView } from './consensus.ts'

const MOST_SHOWN = 20
const PAINT: Record<Severity, (text: string) => string> = { critical: red, high: red, medium: yellow, low: dim }

/** Each finding with its place, reason and id. Past `most`, the rest are counted. */
export function findingsView(findings: Finding[], most = MOST_SHOWN): string[] {
  const more =
    findings.length > most
      ? [dim(asTyped(`  and ${findings.length - most} more; see them all with: ccg show`)), '']
      : []
  return findings.length > 0 ? ['', ...findings.slice(0, most).flatMap(findingView), ...more] : []
}

/** What stands before a finding's first line. */
export const severityLabel = (severity: Severity | 'unrated'): string =>
  `  ${PAINT[severity === 'unrated' ? 'medium' : severity](pad(severity, 8))} `

export function findingView(finding: Finding): string[] {
  const { severity, title, detail, source, id, consensus } = finding
  return [
    ...wrap(`${cyan(safe(placeOf(finding)))}  ${bold(safe(title))}`, severityLabel(severity)),
    ...(consensus ? consensusView(consensus, detail) : wrap(safeLines(detail), '    ')),
    ...wrap(dim(`id ${id} · ${safe(source)}`), '    '),
    '',
  ]
}
