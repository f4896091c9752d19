import { printParseErrorCode, visit } from 'jsonc-parser'
import type { Parse, Problem } from './problem.ts'

// The tools that read these allow comments and trailing commas.
const JSONC =
  /\.jsonc$|(?:^|\/)(?:\.(?:vscode|devcontainer|zed|ccg)\/.*|(?:[tj]sconfig|appsettings|api-extractor)[^/]*|\.?(?:eslintrc|babelrc|oxlintrc|swcrc|markdownlint|devcontainer|deno|turbo|nx|rush|typedoc|tslint|biome|cspell|renovate|wrangler|pyrightconfig|launchSettings|language-configuration))\.json$/i
// Python writes and reads these.
const NOT_FINITE = /\b(?:NaN|Infinity)\b/g
const STRICT = /(?:^|\/)(?:package(?:-lock)?|composer)\.json$/

/** What is wrong with a text that is not plain JSON, if its kind of file does not allow it. */
export const parse: Parse = (text, path) => {
  const broken = firstProblem(text, true, true)
  if (broken && !firstProblem(text.replace(NOT_FINITE, '0'), true, true))
    return { line: broken.line, reason: 'plain JSON has no NaN or Infinity', tolerated: !STRICT.test(path) }
  if (broken || JSONC.test(path)) return broken
  const extension = firstProblem(text, false, false)
  // Someone who writes comments knows that the reader takes them. A stray comma alone is a slip.
  const commented = firstProblem(text, false, true) !== undefined
  const reason = commented ? 'plain JSON has no comments or trailing commas' : 'plain JSON has no trailing commas'
  return extension && { line: extension.line, reason, tolerated: commented && !STRICT.test(path) }
}

function firstProblem(text: string, comments: boolean, allowTrailingComma: boolean): Problem | undefined {
  let problem: Problem | undefined
  visit(
    text,
    {
      onError(code, _offset, _length, line) {
        problem ??= {
          line: line + 1,
          reason: printParseErrorCode(code)
            .replace(/\B[A-Z]/g, ' $&')
            .toLowerCase(),
        }
      },
    },
    { disallowComments: !comments, allowTrailingComma, allowEmptyContent: true },
  )
  return problem
}
