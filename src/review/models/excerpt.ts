import { diffArrays } from 'diff'
import type { FileDiff } from '../../git/diff.ts'
import { abridge } from '../../text.ts'
import { withEnclosingCode } from './enclosing.ts'

export interface Row {
  mark: '+' | '-' | ' '
  /** In the new version. A removed line has the number of the line that follows it. */
  line: number
  text: string
  /** Lines before it were left out. */
  afterGap?: boolean
}

/** What a model is shown of one file, or of one part of a large file. */
export interface Excerpt {
  path: string
  rows: Row[]
  /** The rows as the prompt has them. */
  text: string
  bytes: number
  /** Every line of the new version. */
  lines: string[]
}

type Named = Pick<FileDiff, 'path' | 'oldPath' | 'status'>

// Past this the diff takes seconds, and the file is as good as new.
const MOST_EDITS = 2000
const LONGEST_CONTEXT_LINE = 300
const ROW_OVERHEAD = 12

/** The changed lines of a file with the code around them, in parts of at most `room` bytes. */
export function excerptsOf(file: Named, before: string, after: string, room: number): Excerpt[] {
  const lines = linesOf(after)
  const all = rowsOf(linesOf(before), lines)
  const changed = all.flatMap(({ mark }, index) => (mark === ' ' ? [] : [index]))
  const shown = withEnclosingCode(
    all.map(({ text }) => text),
    changed,
  )
  const rows = all.flatMap((row, index) =>
    shown.has(index) ? [{ ...row, afterGap: index > 0 && !shown.has(index - 1) }] : [],
  )
  return split(rows, room)
    .filter((part) => part.some(isChanged))
    .map((part) => {
      const text = [heading(file), ...part.map(render)].join('\n')
      return { path: file.path, rows: part, text, bytes: Buffer.byteLength(text), lines }
    })
}

export const isChanged = ({ mark }: Row): boolean => mark !== ' '

export const linesOf = (text: string): string[] => (text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/))

/** Every line of both versions. */
export function rowsOf(before: string[], after: string[]): Row[] {
  const changes = diffArrays(before, after, { maxEditLength: MOST_EDITS }) ?? [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ]
  let line = 1
  return changes.flatMap(({ value, added, removed }) =>
    value.map((text): Row => {
      if (removed) return { mark: '-', line, text }
      return added ? { mark: '+', line: line++, text } : { mark: ' ', line: line++, text: shorten(text) }
    }),
  )
}

const shorten = (text: string): string => abridge(text, LONGEST_CONTEXT_LINE)

function split(rows: Row[], room: number): Row[][] {
  const parts: Row[][] = []
  let free = 0
  for (const row of rows) {
    const size = Buffer.byteLength(row.text) + ROW_OVERHEAD
    if (size > free) {
      parts.push([])
      free = room
    }
    parts.at(-1)?.push(row)
    free -= size
  }
  return parts
}

const heading = ({ path, oldPath, status }: Named): string =>
  `File: ${path} (${oldPath ? `renamed from ${oldPath}` : status})`

const render = ({ mark, line, text, afterGap }: Row): string =>
  `${afterGap ? '...\n' : ''}${(mark === '-' ? '' : String(line)).padStart(4)} ${mark} ${text}`
