import { findAssignments } from './assignments.ts'
import { findCredentials } from './credentials.ts'
import { findPrivateKeys } from './private-keys.ts'
import type { Certainty, Secret } from './secret.ts'
import { findTokens } from './tokens.ts'

const RANK: Record<Certainty, number> = { certain: 3, likely: 2, public: 1, possible: 0 }

/** Every secret in the text, in order. Detections that overlap become one, named after the most specific. */
export function findSecrets(text: string): Secret[] {
  const found = [...findPrivateKeys(text), ...findTokens(text), ...findCredentials(text), ...findAssignments(text)]
  const precedence = new Map(found.map((secret, index) => [secret, index]))
  const merged: Secret[] = []
  for (const secret of found.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1)
    if (!last || last.end <= secret.start) merged.push(secret)
    else {
      const lead =
        RANK[secret.certainty] - RANK[last.certainty] || Number(precedence.get(last)) - Number(precedence.get(secret))
      const span = { start: last.start, end: Math.max(last.end, secret.end) }
      merged[merged.length - 1] = Object.assign(lead > 0 ? secret : last, span)
    }
  }
  return merged.map((secret) => (isForBrowsers(text, secret) ? { ...secret, certainty: 'possible' } : secret))
}

// Site search and Firebase give each page an `apiKey` that is sent to every visitor.
const isForBrowsers = (text: string, { certainty, start, end }: Secret): boolean =>
  certainty === 'likely' &&
  /\b(?:apiKey|current_key)\W+$/.test(text.slice(Math.max(0, start - 20), start)) &&
  /docsearch|indexName|authDomain|current_key/i.test(text.slice(Math.max(0, start - 200), end + 200))
