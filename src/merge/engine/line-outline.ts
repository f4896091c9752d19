import type { Profile } from '../../syntax/profile.ts'
import type { Outline } from './outline.ts'
import type { Span } from './spans.ts'
import { repeated } from './spans.ts'

/** The structure of a format that has no grammar: lines, some of which start an entry of a list. */
export function lineOutline(text: string, { entries, prose }: Profile): Outline {
  const lineStart = (at: number): number => (at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1)
  return {
    errors: () => [],
    duplicates() {
      let section = ''
      const keys = [...text.matchAll(/.+/g)].flatMap(({ 0: line, index }): [string, Span][] => {
        if (entries?.section?.test(line)) section = line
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
        // In prose the later lines may continue the entry.
        return (prose ? lines.slice(0, 1) : lines).every((line) => entries?.start.test(line))
      }),
    apart: ([a, b]) =>
      a !== undefined && b !== undefined && (lineStart(a.end) !== lineStart(b.start) || a.start === b.start),
  }
}
