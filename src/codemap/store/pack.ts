// Many entries in one file: the lengths of two sections, a JSON list of the entries, their words, and then their
// bodies. Those are nearly all of it, and each is read only when it is asked for.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs'
import type { Entry, Unmapped } from './entry.ts'

type Row = [key: string, wordsLength: number, bodyBytes: number, lines: number, skipped?: Unmapped | null]

const HEAD_BYTES = 8

export function encodePack(entries: Map<string, Entry>): Buffer {
  const bodies = [...entries.values()].map((entry) => Buffer.from(entry.body()))
  const rows = [...entries].map(
    ([key, { words, lines, skipped }], at): Row => [key, words.length, bodies[at]?.length ?? 0, lines, skipped],
  )
  const list = Buffer.from(JSON.stringify(rows))
  const words = Buffer.from([...entries.values()].map((entry) => entry.words).join(''))
  const head = Buffer.alloc(HEAD_BYTES)
  head.writeUInt32LE(list.length, 0)
  head.writeUInt32LE(words.length, 4)
  return Buffer.concat([head, list, words, ...bodies])
}

/** Throws when the file is not a whole pack. It stays open, since another process may delete it while tidying up. */
export function openPack(path: string): Map<string, Entry> {
  const file = openSync(path, 'r')
  try {
    return entriesOf(file)
  } catch (error) {
    closeSync(file)
    throw error
  }
}

function entriesOf(file: number): Map<string, Entry> {
  const { size } = fstatSync(file)
  const read = (start: number, length: number): Buffer => {
    const bytes = Buffer.allocUnsafe(start + length <= size ? length : 0)
    if (readSync(file, bytes, 0, bytes.length, start) !== length) throw new RangeError('The pack is cut short.')
    return bytes
  }
  const head = read(0, HEAD_BYTES)
  const [listBytes, wordsBytes] = [head.readUInt32LE(0), head.readUInt32LE(4)]
  const rows: Row[] = JSON.parse(read(HEAD_BYTES, listBytes).toString())
  const words = read(HEAD_BYTES + listBytes, wordsBytes).toString()
  const entries = new Map<string, Entry>()
  let [wordsAt, bodyAt] = [0, HEAD_BYTES + listBytes + wordsBytes]
  for (const [key, wordsLength, bodyBytes, lines, skipped] of rows) {
    const start = bodyAt
    const body = (): string => read(start, bodyBytes).toString()
    entries.set(key, { skipped: skipped ?? undefined, lines, words: words.slice(wordsAt, wordsAt + wordsLength), body })
    wordsAt += wordsLength
    bodyAt += bodyBytes
  }
  if (bodyAt !== size) throw new RangeError('The pack is cut short.')
  return entries
}
