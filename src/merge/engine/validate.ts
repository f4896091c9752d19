import { syntaxErrors } from '../../syntax/errors.ts'
import { languageOf } from '../../syntax/languages.ts'
import { type MergeInput, render, type Segment } from './segments.ts'

export interface Problem {
  reason: string
  /** The segment at fault, when one can be named. */
  index?: number
}

/** Why the resolved segments cannot be used, whoever resolved them. Empty when they can. */
export async function validate(input: MergeInput, segments: Segment[]): Promise<Problem[]> {
  const problems = segments.flatMap((segment, index) =>
    segment.kind === 'resolved' && /^(<{7}|>{7}|```)/m.test(segment.text)
      ? [{ reason: 'it holds markers', index }]
      : [],
  )
  const language = languageOf(input.path)
  if (problems.length > 0 || !language) return problems
  const parser = await (await import('../../syntax/parser.ts')).parserFor(language)
  const errors = (text: string): number => {
    const tree = parser.parse(text)
    return tree ? syntaxErrors(tree.rootNode).length : 0
  }
  const worse = errors(render(segments, 'ours')) > Math.max(errors(input.ours), errors(input.theirs))
  return worse ? [{ reason: 'it does not parse' }] : []
}
