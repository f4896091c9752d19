import { isAllowed } from '../../allow-marker.ts'
import type { Finding } from '../../records/finding.ts'
import { asFinding, type Fault } from '../rules/rule.ts'

/** A fault as a finding of this rule, or nothing when its line in `text` is marked as allowed. */
export function unlessAllowed(name: string, path: string, text: string, fault: Fault): Finding[] {
  const lines = text.split('\n', fault.line)
  return isAllowed(lines.at(-1) ?? '', lines.at(-2) ?? '') ? [] : [asFinding({ name }, path, fault)]
}
