// Many entries in one file: a line of JSON that lists them, then their words and bodies, which are decoded on demand.
import type { Entry, Unmapped } from './entry.ts'

type Row = [key: string, wordsLength: number, bodyLength: number, skipped?: Unmapped | null]

export function encodePack(entries: Map<string, Entry>): Buffer {
  const parts: Buffer[] = []
  const rows = [...entries].map(([key, entry]): Row => {
    const [words, body] = [Buffer.from(entry.words()), Buffer.from(entry.body())]
    parts.push(words, body)
    return [key, words.length, body.length, entry.skipped]
  })
  return Buffer.concat([Buffer.from(`${JSON.stringify(rows)}\n`), ...parts])
}

/** Throws when the bytes are not a whole pack. */
export function decodePack(bytes: Buffer): [string, Entry][] {
  let at = bytes.indexOf('\n') + 1
  const rows: Row[] = JSON.parse(bytes.toString('utf8', 0, at))
  const entries = rows.map(([key, wordsLength, bodyLength, skipped]): [string, Entry] => {
    const [start, middle, end] = [at, at + wordsLength, at + wordsLength + bodyLength]
    at = end
    let words: string | undefined
    return [
      key,
      {
        skipped: skipped ?? undefined,
        words: () => (words ??= bytes.toString('utf8', start, middle)),
        body: () => bytes.toString('utf8', middle, end),
      },
    ]
  })
  if (at !== bytes.length) throw new RangeError('The pack is cut short.')
  return entries
}
