import type { Finding } from '../../records/finding.ts'
import { locate } from '../rules/locate.ts'
import { asFinding, type Fault } from '../rules/rule.ts'

/** A fault as a finding of this rule, or nothing when its line in `text` is marked as allowed. */
export function unlessAllowed(name: string, path: string, text: string, fault: Fault): Finding[] {
  const at = text.split('\n', fault.line - 1).reduce((offset, line) => offset + line.length + 1, 0)
  return [...locate({ name }, [{ ...fault, at }], text, 1)].map(() => asFinding({ name }, path, fault))
}
