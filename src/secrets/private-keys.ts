import type { Secret } from './secret.ts'
import { isPatterned } from './values.ts'

export const PRIVATE_KEY = 'Private key'

const HEADER = /BEGIN[ A-Z\d]{0,24} PRIVATE KEY(?: BLOCK)? ?-{4,5}|Private-Lines: \d+/g
// The body may be quoted, joined, commented out or have its line breaks escaped.
const FIRST_LINE = /[A-Za-z\d+/]{40}/
const END = /-{4,5} ?END|Private-|BEGIN/
const UNENDED_BODY = /^[A-Za-z\d+/=]+(?:(?:\\[rn]|[^A-Za-z\d]){1,40}?[A-Za-z\d+/=]{16,})*/
const LONGEST_KEY = 16_000

// "-----BEGIN " and the start of each kind of private key, as base64: how kubeconfig files and CI variables hold them.
const ENCODED =
  /LS0tLS1CRUdJTiB(?:SU0EgUFJJVkFURS|FQyBQUklWQVRF|QUklWQVRF|PUEVOU1NIIFBSSVZBVEU)[A-Za-z\d+/=]{80,30000}/g

/** The bodies of PEM, OpenSSH, PGP and PuTTY private keys. A header with no body is only a mention. */
export function* findPrivateKeys(text: string): Generator<Secret> {
  if (text.includes('LS0tLS1CRUdJTiB')) {
    for (const { 0: value, index } of text.matchAll(ENCODED)) yield keyAt(index, value.length)
  }
  if (!text.includes('PRIVATE KEY') && !text.includes('Private-Lines')) return
  for (const { 0: header, index } of text.matchAll(HEADER)) {
    const after = index + header.length
    const window = text.slice(after, after + LONGEST_KEY)
    const end = window.search(END)
    const inside = end < 0 ? window : window.slice(0, end)
    const first = inside.slice(0, 300).search(FIRST_LINE)
    if (first < 0) continue
    const from = inside[first - 1] === '\\' ? first + 1 : first
    const ended = end >= 0 && !window.startsWith('BEGIN', end)
    const body = ended ? inside.slice(from).trimEnd() : (UNENDED_BODY.exec(inside.slice(from))?.[0] ?? '')
    if (!isPatterned(body.slice(-120)) || body.length > 300) yield keyAt(after + from, body.length)
  }
}

const keyAt = (start: number, length: number): Secret => ({
  kind: PRIVATE_KEY,
  certainty: 'certain',
  start,
  end: start + length,
})
