import { findPrivateKeys } from './private-keys.ts'
import type { Secret } from './secret.ts'
import { findTokens } from './tokens.ts'

const BASE64 = /(?<![A-Za-z\d+/])[A-Za-z\d+/]{26,30000}={0,2}/g
const TEXT = /^[\s -~]*$/

/** Tokens and private keys inside base64, as CI variables and manifests hold them. */
export function* findEncoded(text: string): Generator<Secret> {
  for (const { 0: value, index } of text.matchAll(BASE64)) {
    // Names and digests, which are nearly all such runs, do not start as text.
    if (!TEXT.test(atob(value.slice(0, 24)))) continue
    const plain = Buffer.from(value, 'base64').toString()
    const inner = [...findPrivateKeys(plain), ...findTokens(plain)].find(({ certainty }) => certainty === 'certain')
    if (inner) yield { ...inner, start: index, end: index + value.length }
  }
}
