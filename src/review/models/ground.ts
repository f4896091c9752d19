import type { Severity } from '../../records/finding.ts'
import { type Excerpt, isChanged, type Row } from './excerpt.ts'

/** A finding as a reviewer wrote it. */
export interface Reported {
  file: string
  /** Zero when it names none. */
  line: number
  quote: string
  title: string
  detail: string
  severity: Severity
}

/** A reviewer's finding, tied to rows of the excerpt that it saw. */
export interface Claim extends Pick<Reported, 'title' | 'detail' | 'severity'> {
  /** Indexes into the excerpt's rows, the one that the finding is anchored on first. */
  rows: number[]
}

// Models miscount a little even when the lines are numbered.
const LINES_ASTRAY = 3
const BACKTICKS = /^\s*(?:```\w*\n|`+)|`+\s*$/g
const GUTTER = /^\s*(?:\d+ [+ ]|[+-])? /

/** The excerpt and rows that hold the quoted code at the stated place; undefined when the model invented either. */
export function ground(reported: Reported, batch: Excerpt[]): { excerpt: Excerpt; rows: number[] } | undefined {
  const { file, line, quote } = reported
  const exact = batch.filter(({ path }) => path === file)
  const excerpts = exact.length > 0 ? exact : batch.filter(({ path }) => path === file.replace(/^(?:[ab.]?\/)/, ''))
  const bare = quote.replace(BACKTICKS, '').split('\n')
  const needles = [[quote], bare, bare.map((text) => text.replace(GUTTER, '').replace(/^[+-]/, ''))]
    .map((lines) => squeeze(lines.join('')))
    .filter((needle) => needle.length >= 3 && /[\p{L}\d]/u.test(needle))

  const places = excerpts.flatMap((excerpt) =>
    needles.flatMap((needle) =>
      occurrences(excerpt.rows, needle).map((rows) => {
        const found = rows.map((index) => excerpt.rows[index] as Row)
        const nearest = Math.min(...found.map((row) => Math.abs(row.line - line)))
        // A deleted file shows no numbers. Elsewhere, code that is still there wins over its removed twin.
        const distance = excerpt.lines.length === 0 ? 0 : nearest + (found.some(({ mark }) => mark === '-') ? 0.5 : 0)
        return { excerpt, rows, distance }
      }),
    ),
  )
  // With no line named, code that stands in one place only says where.
  const isPlain = line === 0 && new Set(places.map(({ excerpt, rows }) => excerpt.rows[rows[0] ?? 0])).size === 1
  const [best] = places
    .filter(({ distance }) => isPlain || distance <= LINES_ASTRAY)
    .sort((a, b) => a.distance - b.distance)
  if (!best) return undefined
  const rank = (index: number): number => {
    const row = best.excerpt.rows[index] as Row
    return 2 * Number(isChanged(row)) + Number(row.line === line)
  }
  return { excerpt: best.excerpt, rows: best.rows.sort((a, b) => rank(b) - rank(a)) }
}

/** Text without its spacing, which models and formatters both change freely. */
export const squeeze = (text: string): string => text.replace(/\s+/g, '')

/** The rows under each occurrence of the needle, in the new version and then in the old. */
function occurrences(rows: Row[], needle: string): number[][] {
  return ['-', '+'].flatMap((absent) => {
    const texts = rows.map(({ mark, text }) => (mark === absent ? '' : squeeze(text)))
    const owners = texts.flatMap((text, index) => Array<number>(text.length).fill(index))
    const haystack = texts.join('')
    const found: number[][] = []
    for (let at = haystack.indexOf(needle); at >= 0; at = haystack.indexOf(needle, at + 1)) {
      found.push([...new Set(owners.slice(at, at + needle.length))])
    }
    return found
  })
}
