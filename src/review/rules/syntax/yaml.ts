// js-yaml 4 accepts the loose indentation that libyaml does. A parser that holds to the letter of YAML 1.2 would block
// files that work everywhere.
import { FAILSAFE_SCHEMA, loadAll, Type, YAMLException } from 'js-yaml'
import type { Parse, Problem } from './problem.ts'

// Tags such as CloudFormation's `!Ref` mean something to the file's own reader.
const schema = FAILSAFE_SCHEMA.extend(
  (['scalar', 'sequence', 'mapping'] as const).map((kind) => new Type('', { kind, multi: true })),
)

export const parse: Parse = (written) => {
  const text = withoutTagHandles(written)
  const problem = problemIn(text, false)
  if (problem?.reason !== 'duplicated mapping key') return problem
  return problemIn(text, true) ?? { ...problem, tolerated: true }
}

// In YAML 1.1, which Unity writes, a `%TAG` holds for every later document. Unity also puts a word after the anchor.
function withoutTagHandles(text: string): string {
  const handles = new Set(Array.from(text.matchAll(/^%TAG[ \t]+(![\w-]+!)/gm), ([, handle]) => handle))
  if (handles.size === 0) return text
  return text
    .replace(/(?<!^%TAG[ \t]{1,20})![\w-]+!/gm, (handle) => (handles.has(handle) ? '!' : handle))
    .replace(/^(--- !\d+ &-?\d+) stripped\b/gm, '$1')
}

function problemIn(text: string, allowRepeatedKeys: boolean): Problem | undefined {
  try {
    loadAll(text, null, { schema, json: allowRepeatedKeys })
    return undefined
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error
    if (/maxDepth|not supported/.test(error.reason)) throw new RangeError(error.reason)
    // What follows a quote, a `!` or a colon comes from the file.
    return { line: (error.mark?.line ?? 0) + 1, reason: error.reason.replace(/ ["!].*|: .*/s, '') }
  }
}
