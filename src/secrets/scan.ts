import { findAssignments } from './assignments.ts'
import { findCredentials } from './credentials.ts'
import { findManifestValues } from './kubernetes.ts'
import { findPrivateKeys } from './private-keys.ts'
import type { Certainty, Secret } from './secret.ts'
import { findTokens } from './tokens.ts'

// The most specific first, which decides between detections of equal rank.
const DETECTORS = [findPrivateKeys, findTokens, findCredentials, findManifestValues, findAssignments]
const RANK: Record<Certainty, number> = { certain: 2, likely: 1, public: 1, possible: 0 }

/** Every secret in the text, in order. Detections that overlap become one. */
export function findSecrets(text: string): Secret[] {
  const merged: Secret[] = []
  for (const secret of DETECTORS.flatMap((detect) => [...detect(text)]).sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1)
    if (!last || last.end <= secret.start) merged.push(secret)
    else {
      const { kind, certainty } = RANK[secret.certainty] > RANK[last.certainty] ? secret : last
      Object.assign(last, { kind, certainty, end: Math.max(last.end, secret.end) })
    }
  }
  return merged.map((secret) => (isForBrowsers(text, secret) ? { ...secret, certainty: 'possible' } : secret))
}

// Site search, Firebase and Cloudflare's analytics give each page a key that is sent to every visitor.
const isForBrowsers = (text: string, { certainty, start, end }: Secret): boolean =>
  certainty === 'likely' &&
  /\b(?:apiKey|current_key|cf-beacon\W+token)\W+$/.test(text.slice(Math.max(0, start - 30), start)) &&
  /docsearch|indexName|authDomain|current_key|cf-beacon/i.test(text.slice(Math.max(0, start - 200), end + 200))
