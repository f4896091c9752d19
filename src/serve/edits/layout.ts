// Fitting new code to the place where it goes.
import type { Language } from '../../syntax/languages.ts'
import type { Located } from './handles.ts'
import type { Source } from './source.ts'
import { withTree } from './syntax.ts'

/** Comments that belong to the file, wherever they stand. */
const OF_THE_FILE =
  /^#!|^\/\/!|copyright|spdx-|@license|-\*-|go:build|<reference |@ts-(?:no)?check|eslint-disable(?!-)/i

export const withEnding = (text: string, ending: string): string => text.replace(/\r?\n/g, ending)

export const indentOf = (line: string): string => /^[ \t]*/.exec(line)?.[0] ?? ''

export const startsLine = (source: Source, offset: number): boolean =>
  source.text.slice(source.lineStart(offset), offset).trim() === ''

/** The code as it goes in after `indent`. Lines that start inside a string are data, and do not move. */
export function reindented(code: string, indent: string, language: Language): Promise<string> {
  const text = withEnding(code, '\n')
    .replace(/^\s*\n/, '')
    .trimEnd()
  const lines = text.split('\n')
  // Code that was copied from its first word on shows its depth only at its closing brace.
  const isBraced = language !== 'python' && /^\s*\}/.test(lines.at(-1) ?? '')
  const base = indentOf(lines.at(isBraced ? -1 : 0) ?? '')
  return withTree(language, text, (root) => {
    const isData = (row: number): boolean => {
      let node = root.descendantForPosition({ row, column: 0 })
      while (node && !(/string|text_block/.test(node.type) && node.startPosition.row < row)) node = node.parent
      return Boolean(node)
    }
    const moves = (line: string, row: number): boolean => line.trim() !== '' && line.startsWith(base) && !isData(row)
    return lines
      .map((line, row) => (row === 0 ? line.trimStart() : moves(line, row) ? indent + line.slice(base.length) : line))
      .join('\n')
  })
}

/** Where a definition starts, with the comments that stand directly above it. */
export function documentedStart({ source, facts, definition }: Located): Promise<number> {
  return withTree(facts.language, source.text, (root) => {
    let start = source.offsetOf(definition.start)
    for (;;) {
      const end = source.text.slice(0, start).trimEnd().length
      let comment = root.descendantForIndex(Math.max(end - 1, 0))
      while (comment?.parent?.type.includes('comment')) comment = comment.parent
      if (end === 0 || !comment?.type.includes('comment') || OF_THE_FILE.test(comment.text)) return start
      if (source.lineAt(start) - source.lineAt(end) > 1 || !startsLine(source, comment.startIndex)) return start
      start = comment.startIndex
    }
  })
}

export const opensWithComment = (code: string, language: Language): Promise<boolean> =>
  withTree(language, code, (root) => root.firstChild?.type.includes('comment') ?? false)
