import type { Settings } from '../config/load.ts'
import { SETTINGS } from '../config/table.ts'
import { messageOf } from '../errors.ts'
import { redact } from '../secrets/redact.ts'
import { abridge } from '../text.ts'

// Anything shorter is a placeholder for a server that checks no key, and may well be a word in the code.
const SHORTEST_KEY = 12
const LONGEST_REASON = 320

/** The text without the secrets that the scanner knows, and without this user's own keys, whatever they look like. */
export function scrub(settings: Settings, text: string): string {
  const keys = [...SETTINGS]
    .flatMap(([name, { secret }]) => (secret ? [settings.from('environment', name), settings.from('user', name)] : []))
    .filter((key): key is string => typeof key === 'string' && key.length >= SHORTEST_KEY)
  return redact(keys.reduce((masked, key) => masked.replaceAll(key, '[REDACTED]'), text))
}

/** An error as one short line that is safe to store: vendors echo keys in theirs. */
export function reasonOf(settings: Settings, error: unknown): string {
  const line = scrub(settings, messageOf(error)).replace(/\s+/g, ' ').trim()
  return abridge(line, LONGEST_REASON)
}
