import { encodedIn } from './encoded.ts'
import { CLOUD } from './formats/cloud.ts'
import { DEVELOPMENT } from './formats/development.ts'
import { MARKED } from './formats/marked.ts'
import { JWT, SERVICES } from './formats/services.ts'
import { findPrivateKeys } from './private-keys.ts'
import type { Certainty, Secret, TokenFormat } from './secret.ts'
import { isPatterned, isPlaceholder, WORDY, wordiness } from './values.ts'

export const TOKEN_FORMATS: TokenFormat[] = [...CLOUD, ...DEVELOPMENT, ...SERVICES]

// Every token lies in such a run. Looking its words up in a map costs far less to start than one pattern of all prefixes.
const RUN = /[\w+/=.:~%@!$-]{16,100000}/g
const WORD = /(?:%[\dA-F]{2})?([A-Za-z\d]+|_)/g
// The `n` of `\n`, or the `31m` of a colour code in a log, is no part of the word after it.
const END_OF_ESCAPE = /(?<=\\)(?:[nrt]|x[\dA-Fa-f]{2}|u[\dA-Fa-f]{4})|(?<=[[;])\d{0,3}m(?=[^a-z]|[a-z]{2,6}[_-])/y
const BASE64_BEFORE = /^[A-Za-z\d+/\r\n]{48}$/
const LONG_WORD = /[\w-]{200,100000}/y
// The token that jwt.io shows, and those that Supabase gives to browsers and to every local set-up.
const PUBLIC_CLAIMS = /"sub": ?"1234567890"|"role": ?"anon"|"iss": ?"supabase-demo"/
const LONGEST_TOKEN = 12_000

type Prefixed = [prefix: string, format: TokenFormat]
const ALL_PREFIXES = ` ${TOKEN_FORMATS.map((format) => format[1]).join(' ')}`
const byStart = new Map<string, Prefixed[]>()

/** The formats with a prefix that starts with these two characters. A short text pays for little of the table. */
function formatsAt(start: string): Prefixed[] {
  const known = byStart.get(start)
  if (known) return known
  const found = (ALL_PREFIXES.includes(` ${start}`) ? TOKEN_FORMATS : [])
    .filter((format) => format[1].includes(start))
    .flatMap((format) => format[1].split(' ').map((prefix): Prefixed => [prefix, format]))
    .filter(([prefix]) => prefix.startsWith(start))
  byStart.set(start, found)
  return found
}

/** Tokens in a vendor's format, and base64 that holds one or a private key. */
export function* findTokens(text: string): Generator<Secret> {
  for (const { 0: run, index } of text.matchAll(RUN)) {
    // Plain names and member chains, which are most runs, have no digit, hyphen or long word.
    if (/[\d-]|[a-z]{12}/i.test(run)) yield* tokensIn(text, index, run)
    if (run.length >= 26 && /[A-Z]/.test(run) && /\d/.test(run)) yield* encodedIn(run, index, keysAndTokens)
  }
  yield* findMarked(text)
}

const keysAndTokens = (text: string): Secret[] => [...findPrivateKeys(text), ...findTokens(text)]

function* tokensIn(text: string, offset: number, run: string): Generator<Secret> {
  END_OF_ESCAPE.lastIndex = offset
  let next = END_OF_ESCAPE.exec(text)?.[0].length ?? 0
  while (next < run.length - 12) {
    WORD.lastIndex = next
    const word = WORD.exec(run)?.[1]
    if (word === undefined) return
    next = WORD.lastIndex
    const at = next - word.length
    for (const [prefix, [kind, , body, certainty = 'certain']] of formatsAt(run.slice(at, at + 2))) {
      if (!run.startsWith(prefix, at)) continue
      const from = at + prefix.length
      const value = anchored(body, 'start').exec(run.slice(from, from + LONGEST_TOKEN))?.[0]
      // Giving up on the rest of a very long word keeps the scan linear.
      if (value === undefined) {
        LONG_WORD.lastIndex = from
        if (LONG_WORD.test(run)) next = LONG_WORD.lastIndex
        continue
      }
      next = from + value.length
      const start = offset + at
      const inBase64 = !/[_.-]/.test(prefix) && BASE64_BEFORE.test(text.slice(Math.max(0, start - 48), start))
      if (!inBase64) yield* judged({ kind, certainty, start, end: offset + next }, value)
      break
    }
  }
}

function* findMarked(text: string): Generator<Secret> {
  for (const [kind, mark, before, after] of MARKED) {
    for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) {
      const from = at + mark.length
      const tail = anchored(after, 'start').exec(text.slice(from, from + 200))?.[0]
      if (tail === undefined) continue
      const head = anchored(before, 'end').exec(text.slice(Math.max(0, at - 60), at))?.[0]
      if (head)
        yield* judged({ kind, certainty: 'certain', start: at - head.length, end: from + tail.length }, head + tail)
    }
  }
}

function judged(secret: Secret, body: string): Secret[] {
  if (isPlaceholder(body) || new Set(body).size < 5) return []
  if (secret.kind === JWT && PUBLIC_CLAIMS.test(Buffer.from(body.split('.')[1] ?? '', 'base64url').toString()))
    return [{ ...secret, certainty: 'public' }]
  const madeUp = isPatterned(body) || wordiness(body) > (secret.certainty === 'certain' ? 0.8 : WORDY)
  // A weak prefix before words is just a name.
  if (madeUp && secret.certainty !== 'certain') return []
  const certainty: Certainty = madeUp ? 'possible' : secret.certainty
  return [{ ...secret, certainty }]
}

const compiled = new Map<RegExp, RegExp>()

/** The pattern tied to one end of a text, with a word boundary at its other end. */
function anchored(pattern: RegExp, side: 'start' | 'end'): RegExp {
  const { source, flags } = pattern
  const whole =
    compiled.get(pattern) ??
    new RegExp(side === 'start' ? `^(?:${source})(?![A-Za-z\\d])` : `(?<![A-Za-z\\d])(?:${source})$`, flags)
  compiled.set(pattern, whole)
  return whole
}
