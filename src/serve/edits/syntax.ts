import { CcgError } from '../../errors.ts'
import type { Repo } from '../../git/repo.ts'
import { isCode } from '../../review/collateral/lexical/mask.ts'
import { askOwnParser } from '../../review/collateral/syntax/own-parser.ts'
import type { Problem } from '../../review/rules/syntax/problem.ts'
import { syntaxErrors } from '../../syntax/errors.ts'
import { forGrammar } from '../../syntax/for-grammar.ts'
import { type Language, languageOf } from '../../syntax/languages.ts'
import { type Node, parseInTime, parserFor } from '../../syntax/parser.ts'

const PARSE_LIMIT_MS = 10_000

/** What `read` makes of a text's syntax tree. It must keep no node. */
export async function withTree<Result>(
  language: Language,
  text: string,
  read: (root: Node) => Result,
): Promise<Result> {
  const parser = await parserFor(language)
  const deadline = Date.now() + PARSE_LIMIT_MS
  const tree = parseInTime(parser, forGrammar(language, text), () => Date.now() > deadline)
  if (!tree)
    throw new CcgError('failed', `The code took over ${PARSE_LIMIT_MS / 1000} s to parse, so nothing was staged.`)
  try {
    return read(tree.rootNode)
  } finally {
    tree.delete()
  }
}

/** The syntax error that an edit brings in. A file that was broken may stay so, but may not get worse. */
export async function newProblem(
  { env }: Repo,
  path: string,
  before: string,
  after: string,
): Promise<Problem | undefined> {
  const language = languageOf(path)
  if (!language) return undefined
  if (isCode(language)) {
    const now = await askOwnParser(after, language, env)
    if (now && !now.problem) return undefined
    if (now && !(await askOwnParser(before, language, env))?.problem) return now.problem
  }
  const errorsIn = (text: string): Promise<(Problem & { code: string })[]> =>
    withTree(language, text, (root) =>
      (text.trim() === '' ? [] : syntaxErrors(root)).map(({ startPosition, isMissing, type, text: code }) => ({
        line: startPosition.row + 1,
        reason: isMissing ? `${type} is missing` : 'this is unexpected',
        code,
      })),
    )
  const [old, errors] = [await errorsIn(before), await errorsIn(after)]
  if (errors.length <= old.length) return undefined
  return errors.find(({ code }) => !old.some((each) => each.code === code)) ?? errors[0]
}
