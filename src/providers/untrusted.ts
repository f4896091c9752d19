import { randomBytes } from 'node:crypto'
import { fillTemplate } from './template.ts'

export interface Markers {
  /** For the system text: tells the model what the markers mean. */
  notice: string
  /** Puts text from a repository or another model between markers that it cannot forge. The label is ours. */
  wrap(label: string, text: string): string
}

/** Fresh markers for one call. */
export function untrustedMarkers(): Markers {
  const nonce = randomBytes(8).toString('hex')
  return {
    notice: fillTemplate('untrusted', { nonce }),
    wrap: (label, text) => `<<<UNTRUSTED ${nonce} ${label}>>>\n${text}\n<<<END ${nonce}>>>`,
  }
}
