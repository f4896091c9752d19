import { syntaxErrors } from '../../../syntax/errors.ts'
import { parseInTime, parserFor, preferQuickStart } from '../../../syntax/parser.ts'
import { TooIntricate } from '../../../text.ts'
import type { Problem } from '../../rules/syntax/problem.ts'
import type { CodeLanguage } from '../lexical/mask.ts'

const PARSE_LIMIT_MS = 5000

/** Where the bundled grammar cannot follow a text, each place with the line that it is on. */
export async function grammarErrors(text: string, language: CodeLanguage): Promise<(Problem & { text: string })[]> {
  preferQuickStart()
  const parser = await parserFor(language)
  const deadline = Date.now() + PARSE_LIMIT_MS
  const tree = parseInTime(parser, text, () => Date.now() > deadline)
  if (!tree) throw new TooIntricate('too slow to parse')
  const lines = text.split('\n')
  const errors = syntaxErrors(tree.rootNode).map(({ startPosition: { row }, isMissing, type }) => ({
    line: row + 1,
    reason: isMissing ? `${type} is missing` : 'this is unexpected',
    text: lines[row]?.trim() ?? '',
  }))
  tree.delete()
  return errors
}
