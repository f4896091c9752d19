// Babel's parser follows the JavaScript proposals, JSX, Flow and TypeScript far more closely than the grammars do.
import { type ParseError, type ParserPlugin, parse } from '@babel/parser'
import type { Problem } from '../../rules/syntax/problem.ts'
import type { CodeLanguage } from '../lexical/mask.ts'

const PROPOSALS: ParserPlugin[] = [
  'decorators',
  'decoratorAutoAccessors',
  'deferredImportEvaluation',
  'deprecatedImportAssert',
  'destructuringPrivate',
  'doExpressions',
  'explicitResourceManagement',
  'exportDefaultFrom',
  'functionBind',
  'functionSent',
  'moduleBlocks',
  'partialApplication',
  'sourcePhaseImports',
  'throwExpressions',
  ['discardBinding', { syntaxType: 'void' }],
  ['optionalChainingAssign', { version: '2023-07' }],
]
const FLOW: ParserPlugin = ['flow', { all: true }]

/** A file is broken only if it is broken in every dialect that its name allows. */
const DIALECTS: Partial<Record<CodeLanguage, ParserPlugin[][]>> = {
  javascript: [
    ['jsx', 'v8intrinsic'],
    ['jsx', FLOW, ['pipelineOperator', { proposal: 'hack', topicToken: '%' }]],
    ['jsx', ['pipelineOperator', { proposal: 'fsharp' }]],
    ['jsx', 'typescript'],
  ],
  typescript: [['typescript'], ['typescript', 'jsx']],
  tsx: [['typescript', 'jsx']],
}

// Of the errors that Babel can read past, the rest depend on strict mode, the compiler's options or its version.
const GRAVE =
  /^(?:MissingSemicolon|MissingClosingTag|UnwrappedAdjacentJSX|UnexpectedToken|Unterminated|InvalidLhs$|InvalidCoverInitializedName)/
const GRAVE_IN_JAVASCRIPT = /^(?:VarRedeclaration|DeclarationMissingInitializer|IllegalBreakContinue)/

export function babelProblem(text: string, language: CodeLanguage): Problem | undefined {
  const errors: ParseError[] = []
  for (const plugins of DIALECTS[language] ?? []) {
    const error = firstError(text, plugins, language === 'javascript')
    if (!error) return undefined
    errors.push(error)
  }
  // The dialect that read furthest is the file's own.
  const [error] = errors.sort((a, b) => b.loc.index - a.loc.index)
  const reason = error?.message.replace(/\.? \(\d+:\d+\)$/, '').replace(/^\w/, (first) => first.toLowerCase())
  return error && { line: error.loc.line, reason: reason ?? '' }
}

function firstError(text: string, plugins: ParserPlugin[], isJavaScript: boolean): ParseError | undefined {
  try {
    const { errors } = parse(text, {
      sourceType: 'unambiguous',
      errorRecovery: true,
      attachComment: false,
      allowAwaitOutsideFunction: true,
      plugins: [...plugins, ...PROPOSALS],
    })
    return errors?.find(
      ({ reasonCode }) => GRAVE.test(reasonCode) || (isJavaScript && GRAVE_IN_JAVASCRIPT.test(reasonCode)),
    )
  } catch (error) {
    if (error instanceof SyntaxError) return error as ParseError
    throw error
  }
}
