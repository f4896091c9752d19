import { createHash } from 'node:crypto'

export const ALPHABETS = {
  hex: '0123456789abcdef',
  upper: 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567',
  mixed: 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789',
}

/** Random-looking text that is the same on every run, so that no secret-shaped string is committed. */
export function randomText(length, seed = '', alphabet = ALPHABETS.mixed) {
  const bytes = createHash('shake256', { outputLength: length }).update(String(seed)).digest()
  return Array.from(bytes, (byte) => alphabet[byte % alphabet.length]).join('')
}

export function privateKey(seed = '') {
  const body = Array.from({ length: 6 }, (_, line) => randomText(64, `${seed}${line}`))
  const edge = (word) => `-----${word} RSA PRIVATE KEY-----`
  return `${[edge('BEGIN'), ...body, edge('END')].join('\n')}\n`
}
