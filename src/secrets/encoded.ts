import type { Secret } from './secret.ts'

const BASE64 = /(?<![A-Za-z\d+/])[A-Za-z\d+/]{26,30000}={0,2}/g
const TEXT = /^[\s -~]*$/

/** The base64 in a run of characters that hides a certain secret, as CI variables and manifests do. */
export function* encodedIn(run: string, offset: number, find: (plain: string) => Secret[]): Generator<Secret> {
  for (const { 0: value, index } of run.matchAll(BASE64)) {
    // Names and digests, which are nearly all such values, do not start as text.
    if (!TEXT.test(atob(value.slice(0, 24)))) continue
    const inner = find(Buffer.from(value, 'base64').toString()).find(({ certainty }) => certainty === 'certain')
    if (inner) yield { ...inner, start: offset + index, end: offset + index + value.length }
  }
}
