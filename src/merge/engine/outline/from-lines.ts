import type { Profile } from '../../../syntax/profile.ts'
import { indentation } from '../lines.ts'
import type { Span } from '../spans.ts'
import { repeated } from '../spans.ts'
import type { Outline, Outliner } from './outline.ts'

const NEXT_LINE_REACH = 200

/** The structure of a format that has no grammar: lines, some of which start an entry of a list. */
export const lineOutliner = (profile: Profile): Outliner => ({ of: (text) => lineOutline(text, profile), close() {} })

function lineOutline(text: string, { entries, prose, section: heading }: Profile): Outline {
  const lineStart = (at: number): number => (at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1)
  return {
    errors: () => [],
    duplicates() {
      let section = ''
      const keys = [...text.matchAll(/.+/g)].flatMap(({ 0: line, index }): [string, Span][] => {
        if (heading?.test(line)) section = line
        const key = entries?.key?.exec(line)?.[1]?.toLowerCase().replaceAll('_', '-')
        return key ? [[`${section} ${key}`.trim(), { start: index, end: index + line.length }]] : []
      })
      return new Map(repeated(keys))
    },
    unordered: (spans) =>
      spans.every(({ start, end }) => {
        const lines = text
          .slice(lineStart(start), end)
          .split('\n')
          .filter((line) => line.trim())
        if (!prose) return lines.every((line) => entries?.start.test(line))
        // In prose an entry runs on over further lines, and the addition must not cut one short.
        const next = /^.*\n(.*)/.exec(text.slice(end, end + NEXT_LINE_REACH))?.[1] ?? ''
        return (
          entries?.start.test(lines[0] ?? '') &&
          (indentation(next).length <= indentation(lines[0]).length || !next.trim())
        )
      }),
    apart: ([a, b]) =>
      a !== undefined && b !== undefined && (lineStart(a.end) !== lineStart(b.start) || a.start === b.start),
  }
}
