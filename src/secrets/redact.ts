import { findSecrets } from './scan.ts'

const MASK = '[REDACTED]'
const MOST_REPEATED = 200

// A hunk may show the middle of a private key without its BEGIN line.
const KEY_LINES =
  /(?<=^[ +-]?[ \t]{0,40})(?![a-f\d]{64})[A-Za-z\d+/]{64,77}(?:\r?\n[ +-]?[ \t]{0,40}[A-Za-z\d+/=]{4,77}(?=\r?$)){1,500}/gm

/** The text, line for line, with every secret masked: however unsure the scanner is, and whatever marks the line. */
export function redact(text: string): string {
  const values = new Set<string>()
  let masked = ''
  let at = 0
  for (const { start, end } of findSecrets(text)) {
    const value = text.slice(start, end)
    if (value.length >= 8 && values.size < MOST_REPEATED) values.add(value)
    masked += text.slice(at, start) + mask(value)
    at = end
  }
  masked += text.slice(at)
  // A value that is known by its name in one place may stand bare in another.
  for (const value of values) masked = masked.replaceAll(value, mask)
  return masked.replace(KEY_LINES, mask)
}

// Each further line keeps its first character if that may be the sign of a patch.
const mask = (value: string): string => value.replace(/(\n[ +-]?)?[^\r\n]+/g, `$1${MASK}`)
