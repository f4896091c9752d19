import { syntaxErrors } from '../../../syntax/errors.ts'
import { parserFor, preferQuickStart } from '../../../syntax/parser.ts'
import type { Problem } from '../../rules/syntax/problem.ts'
import type { CodeLanguage } from '../lexical/mask.ts'

/** Where the bundled grammar cannot follow a text, each place with the line that it is on. */
export async function grammarErrors(text: string, language: CodeLanguage): Promise<(Problem & { text: string })[]> {
  preferQuickStart()
  const tree = (await parserFor(language)).parse(text)
  const lines = text.split('\n')
  const errors = (tree ? syntaxErrors(tree.rootNode) : []).map(({ startPosition: { row }, isMissing, type }) => ({
    line: row + 1,
    reason: isMissing ? `${type} is missing` : 'this is unexpected',
    text: lines[row]?.trim() ?? '',
  }))
  tree?.delete()
  return errors
}
