import { tally } from '../../push/wording.ts'
import type { Audit, Vulnerability } from '../../records/dependencies.ts'
import { bold, cyan, dim, green, red } from '../../terminal/colour.ts'
import { wrap } from '../../terminal/layout.ts'
import { safe } from '../../terminal/safe.ts'
import { plural } from '../../text.ts'
import { notCheckedLines } from './dependencies.ts'
import { severityLabel } from './findings.ts'

const MIRROR_HINT = 'If that host only mirrors the public registry, add it to CCG_AUDIT_MIRRORS.'

export function auditView(audit: Audit): string[] {
  const { vulnerabilities, leftOut, notChecked } = audit
  const reasons = leftOut.map(({ reason }) => reason)
  const hint = reasons.some((reason) => reason.includes('another registry')) ? ` ${MIRROR_HINT}` : ''
  return [
    ...vulnerabilities.flatMap(vulnerabilityView),
    ...auditSummary(audit).flatMap((line) => wrap(line)),
    ...(leftOut.length > 0 ? wrap(dim(`Left out: ${safe(tally(reasons).join(', '))}.${hint}`)) : []),
    ...notChecked.flatMap((reason) => notCheckedLines(reason)),
  ]
}

/** One sentence, or none when nothing could be looked up. */
export function auditSummary({ status, checked, cached, vulnerabilities, ignored }: Audit): string[] {
  if (checked === 0) return status === 'passed' ? ['No package version to look up.'] : []
  const notes = [cached > 0 ? `${cached} from the cache` : [], ignored > 0 ? `${ignored} ignored` : []].flat()
  const among = `in ${plural(checked, 'package version')}${notes.length > 0 ? ` (${notes.join(', ')})` : ''}`
  if (vulnerabilities.length === 0)
    return [`${(status === 'passed' ? green : dim)('No known vulnerability')} ${among}.`]
  const count = plural(vulnerabilities.length, 'vulnerability', 'vulnerabilities')
  return [`${red(count)} ${among}: ${tally(vulnerabilities.map(({ severity }) => severity)).join(', ')}.`]
}

function vulnerabilityView(found: Vulnerability): string[] {
  const { id, aliases, severity, summary, name, version, direct, files, fixed } = found
  const remedy = fixed ? `fixed in ${fixed}` : 'no fix is listed'
  return [
    ...wrap(`${cyan(safe(`${name} ${version}`))}  ${bold(safe(summary || id))}`, severityLabel(severity)),
    ...wrap(safe(`${direct ? 'Direct' : 'Transitive'} in ${files.join(', ')}; ${remedy}.`), '    '),
    ...wrap(dim(safe([id, ...aliases].join(' · '))), '    '),
    '',
  ]
}
