// A rename touches many lines in the same way, so its first answer shows a sample of them.
import { diffWordsWithSpace } from 'diff'
import { groupBy } from '../../../codemap/resolve/project.ts'
import type { FileEdit } from '../../../records/edit.ts'
import { plural } from '../../../text.ts'
import { maskedLines } from '../diff.ts'
import type { LeftAlone } from './rename.ts'

const SAMPLE = { share: 0.03, least: 400, most: 5000 }
const CONTEXT = 16
const LONGEST_PROSE_LIST = 200

/** A line for each file, for as long as that costs far less than reading the files would. */
export function sampleLines(files: FileEdit[]): string[] {
  const size = files.reduce((sum, { after }) => sum + after.length, 0)
  const budget = Math.min(Math.max(size * SAMPLE.share, SAMPLE.least), SAMPLE.most)
  const lines: string[] = []
  for (const file of files) {
    if (lines.join().length > budget) return [...lines, `and ${plural(files.length - lines.length, 'more file')}`]
    lines.push(sampleOf(file))
  }
  return lines
}

/** The file's changed lines by number, and the last of them as a word diff. A rename moves no line. */
function sampleOf({ path, before = '', after, lines = [] }: FileEdit): string {
  const numbers = lines.flatMap(([first, last]) => Array.from({ length: last - first + 1 }, (_, at) => first + at))
  const [old = '', now = ''] = [before, after].map((content) => maskedLines(content)[(numbers.at(-1) ?? 1) - 1]?.trim())
  const parts = diffWordsWithSpace(old, now).map(({ added, removed, value }, at, all) => {
    if (added || removed) return added ? `{+${value}+}` : `[-${value}-]`
    const [head, tail] = [at > 0 ? value.slice(0, CONTEXT) : '', at < all.length - 1 ? value.slice(-CONTEXT) : '']
    return head.length + tail.length < value.length ? `${head}…${tail}` : value
  })
  return `${path}:${numbers.join(',')}  ${parts.join('')}`
}

/** Every identifier that was left, under its reason. Comments, strings and documents come last. */
export function leftLines(left: LeftAlone[], { brief }: { brief: boolean }): string[] {
  const rank = ({ unsure, prose }: LeftAlone): number => (unsure ? 0 : prose ? 2 : 1)
  const heading = ({ unsure, reason }: LeftAlone): string => `Left${unsure ? ', UNSURE' : ''}: ${reason}`
  const groups = groupBy(
    left.toSorted((a, b) => rank(a) - rank(b)),
    heading,
  )
  return [...groups].flatMap(([title, places]) => {
    const files = [...groupBy(places, ({ path }) => path)].map(
      ([path, own]) => `  ${path}:${[...new Set(own.map(({ line }) => line))].join(',')}`,
    )
    const isCut = brief && places[0]?.prose && files.join().length > LONGEST_PROSE_LIST
    return isCut ? [`${title}, ${plural(places.length, 'time')} in ${plural(files.length, 'file')}`] : [title, ...files]
  })
}
