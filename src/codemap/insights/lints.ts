import type { Place } from '../changes/report.ts'
import type { CodeMap } from '../code-map.ts'
import type { Definition } from '../facts.ts'
import { placeOf, spotOf } from '../testing/spot.ts'
import type { CallGraph } from './call-graph.ts'
import { deadCode } from './dead-code.ts'
import { leaksIn } from './resources.ts'
import { textOnDisk } from './texts.ts'

export const LINT_RULES = ['unreleased-resource', 'dead-code', 'complexity', 'nesting'] as const

export interface Lint extends Place {
  rule: (typeof LINT_RULES)[number]
  /** What was seen, in a phrase. */
  evidence: string
}

export const [MOST_COMPLEXITY, MOST_NESTING, MOST_LOOPS] = [15, 4, 3]

/** In the order of `LINT_RULES`, the worst of each first. The map must be that of the work tree at `root`. */
export function findLints(root: string, map: CodeMap, graph: CallGraph): Lint[] {
  const lint = (rule: Lint['rule'], definition: Definition, evidence: string): Lint => ({
    rule,
    ...placeOf(spotOf(definition)),
    evidence,
  })
  const functions = [...graph.functions.values()]
  const leaks = graph.files.flatMap(({ path, family, definitions }) => {
    const lines = textOnDisk(root, path).split('\n')
    // A closure may release what the function around it acquired, so only the outermost is read.
    const outermost = definitions.filter(
      ({ id, parent }) => graph.functions.has(id) && !definitions[parent ?? -1]?.parameters,
    )
    return outermost.flatMap((definition) =>
      leaksIn(definition, family, lines).map(({ line, variable, call }) => ({
        ...lint(
          'unreleased-resource',
          definition,
          `${variable}, from ${call}(), is never released, returned or handed on`,
        ),
        line,
      })),
    )
  })
  return [
    ...leaks,
    ...deadCode(root, map, graph).map((each) =>
      lint('dead-code', each, 'its name stands nowhere else in the repository'),
    ),
    ...functions
      .filter(({ complexity }) => complexity > MOST_COMPLEXITY)
      .sort((a, b) => b.complexity - a.complexity)
      .map((each) =>
        lint('complexity', each, `complexity ${each.complexity} in ${each.end.line - each.start.line + 1} lines`),
      ),
    ...functions
      .filter(({ nesting, loopDepth }) => nesting > MOST_NESTING || loopDepth > MOST_LOOPS)
      .sort((a, b) => b.nesting - a.nesting)
      .map((each) =>
        lint(
          'nesting',
          each,
          `nested ${each.nesting} deep${each.loopDepth > 1 ? `, with loops ${each.loopDepth} deep` : ''}`,
        ),
      ),
  ]
}
