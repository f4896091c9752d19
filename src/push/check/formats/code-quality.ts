import type { Finding } from '../../../records/finding.ts'
import { safe } from '../../../terminal/safe.ts'

const SEVERITIES = { critical: 'blocker', high: 'critical', medium: 'major', low: 'info' }

/** Findings as a GitLab Code Quality report. */
export const codeQuality = (findings: Finding[]): object[] =>
  findings.map(({ id, file, line, severity, source, title, detail }) => ({
    check_name: source,
    description: safe(`${title}. ${detail}`),
    fingerprint: id,
    severity: SEVERITIES[severity],
    location: { path: file, lines: { begin: line } },
  }))
