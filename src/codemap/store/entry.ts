// One file's facts as the cache holds them.
import type { SkippedFile } from '../code-map.ts'
import type { Content } from '../extract/reader.ts'
import type { Use } from '../facts.ts'
import { once } from '../resolve/project.ts'
import { wordsOf } from '../words.ts'

export type Unmapped = SkippedFile['reason']

export interface Entry {
  /** Why the file is not mapped, or is withdrawn. */
  skipped?: Unmapped
  lines: number
  words: string
  /** Empty when the file was not parsed. */
  body(): string
}

/** An entry as it crosses between threads. */
export type PlainEntry = [words: string, body: string, lines: number, skipped?: Unmapped]

// Uses are most of the cache, and take half the room without their keys.
type UseRow = [
  string,
  Use['kind'],
  number,
  number,
  string | 0,
  number | null,
  number | null,
  string | null,
  string[] | null,
]

export function toPlain(content: Content): PlainEntry {
  const uses = content.uses.map(({ name, kind, line, column, route, within, argumentCount, qualifier, keywords }) => {
    const row = [name, kind, line, column, route === name ? 0 : route, within, argumentCount, qualifier, keywords]
    while (row.at(-1) === undefined) row.pop()
    return row
  })
  const body = `${JSON.stringify({ ...content, uses: undefined })}\n${JSON.stringify(uses)}`
  return [wordsOf(content), body, content.lines, content.skip ? 'ccc:skip' : undefined]
}

export const fromPlain = ([words, body, lines, skipped]: PlainEntry): Entry => ({
  skipped,
  lines,
  words,
  body: () => body,
})

/** Many files are opened only for their imports or definitions, so the uses are decoded when first read. */
export function contentOf(entry: Entry): Content | undefined {
  const body = entry.body()
  if (body === '') return undefined
  const end = body.indexOf('\n')
  const uses = once(() => usesOf(body.slice(end)))
  return Object.defineProperty(JSON.parse(body.slice(0, end)), 'uses', { enumerable: true, get: uses })
}

function usesOf(json: string): Use[] {
  return (JSON.parse(json) as UseRow[]).map(
    ([name, kind, line, column, route, within, argumentCount, qualifier, keywords]): Use => ({
      name,
      kind,
      line,
      column,
      route: route || name,
      within: within ?? undefined,
      argumentCount: argumentCount ?? undefined,
      qualifier: qualifier ?? undefined,
      keywords: keywords ?? undefined,
    }),
  )
}
