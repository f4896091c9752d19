import { findSecrets } from './scan.ts'

const MASK = '[REDACTED]'

/** The text with every secret that the scanner knows masked, however unsure it is and whatever marker the line has. */
export function redact(text: string): string {
  let masked = ''
  let at = 0
  for (const { start, end } of findSecrets(text)) {
    // Each further line of a key keeps its first character if that may be the sign of a patch.
    masked += text.slice(at, start) + text.slice(start, end).replace(/(\n[ +-]?)?[^\r\n]+/g, `$1${MASK}`)
    at = end
  }
  return masked + text.slice(at)
}
