import manifest from '../../../../package.json' with { type: 'json' }
import { ruleOf } from '../../../codemap/sast/kinds.ts'
import type { Finding } from '../../../records/finding.ts'
import type { Skipped } from '../../../records/review.ts'
import { verdictFor } from '../../../review/verdict.ts'
import { safeLines } from '../../../terminal/safe.ts'

const LEVELS = { 'fix-required': 'error', discuss: 'warning', merge: 'note' }

/** A SARIF 2.1.0 log. What a reviewer did not read is a notification. */
export function sarifLog(findings: Finding[], skipped: Skipped[]): object {
  const rules = [...new Set(findings.map(({ source }) => source))]
  const unread = skipped.map(({ file, by, reason }) => `${file}, by the ${by}: ${reason}`)
  const notifications = [...new Set(unread)].map((text) => ({
    level: 'note',
    message: message(`Not checked: ${text}`),
  }))
  return {
    $schema: 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: manifest.name, semanticVersion: manifest.version, rules: rules.map(descriptor) } },
        invocations: [{ executionSuccessful: true, toolExecutionNotifications: notifications }],
        results: findings.map((finding) => result(finding, rules.indexOf(finding.source))),
      },
    ],
  }
}

function descriptor(id: string): object {
  const rule = ruleOf(id)
  if (!rule) return { id, shortDescription: message(`Found by the ${id.replace(':', ' ')}`) }
  const tags = ['security', `external/cwe/cwe-${rule.cwe}`]
  return { id, shortDescription: message(rule.title), help: message(rule.advice), properties: { tags } }
}

function result(finding: Finding, ruleIndex: number): object {
  const { id, file, line, severity, source, title, detail } = finding
  const artifactLocation = { uri: file.split('/').map(encodeURIComponent).join('/'), uriBaseId: '%SRCROOT%' }
  return {
    ruleId: source,
    ruleIndex,
    level: LEVELS[verdictFor(finding)],
    message: message(`${title}. ${detail}`),
    locations: [{ physicalLocation: { artifactLocation, region: { startLine: Math.max(line, 1) } } }],
    partialFingerprints: { 'ccgFinding/v1': id },
    properties: { severity },
  }
}

// In SARIF's plain text, brackets make a link and braces a placeholder.
const message = (text: string): { text: string } => ({
  text: safeLines(text)
    .replace(/[\\[\]]/g, '\\$&')
    .replace(/[{}]/g, '$&$&'),
})
