import { passwordCertainty } from './passwords.ts'
import type { Secret } from './secret.ts'

const DATA = /^data:\r?\n(?: [^\n]*\n?){1,200}/m
const ENCODED_VALUE = /(?<=: ["']?)[A-Za-z\d+/]{8,30000}={0,2}(?![\w.+/-])/g

/** The values in a Secret manifest, which are only encoded, whatever they are called. */
export function* findManifestValues(text: string): Generator<Secret> {
  if (!text.includes('kind: Secret')) return
  let offset = 0
  for (const manifest of text.split(/^(?=---)/m)) {
    const data = /^kind: Secret\s*$/m.test(manifest) && DATA.exec(manifest)
    if (data) yield* valuesIn(data[0], offset + data.index)
    offset += manifest.length
  }
}

function* valuesIn(data: string, offset: number): Generator<Secret> {
  for (const { 0: value, index } of data.matchAll(ENCODED_VALUE)) {
    const plain = Buffer.from(value, 'base64').toString()
    const certainty = !plain.includes('BEGIN CERTIFICATE') && passwordCertainty(plain)
    if (certainty)
      yield { kind: 'Kubernetes secret', certainty, start: offset + index, end: offset + index + value.length }
  }
}
