import type { Profile } from '../../syntax/profile.ts'
import { countsOf } from './accounting.ts'
import { type MergeInput, other, type Resolved } from './segments.ts'
import { withoutLiterals } from './tokens.ts'

const NAME = /[a-z_$][\w$]*/gi
/** Rough, and the same for every language: a wrong guess only sends a merge to a person. */
const DECLARATION = new RegExp(
  [
    /\b(?:const|let|var|def|func|fn|function|class|type|struct|enum|interface|define)[ \t]+(?:mut )?([\w$]+|\{[^}]*\})/,
    /^[ \t]*(\w+(?:, \w+)*)[ \t]*:?=(?!=)/,
    /^[ \t]*(?!return\b)(?:[\w<>[\].:]+[ *&]+)+(\w+)[ \t]*[=;]/,
    /^[ \t]*(?:from \S+ )?(?:import|use|using)\b(.*)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gm',
)

/** A name that one side removed while the other began to use it, with the resolutions that have a part in that. */
export function staleName(
  input: MergeInput,
  resolved: Resolved[],
  merged: string,
  profile: Profile,
): string | undefined {
  if (profile.prose) return undefined
  const code = (text: string): string => (profile.data || !profile.comment ? text : withoutLiterals(text, profile))
  const names = (text: string): string[] => text.match(NAME) ?? []
  const [base, ours, theirs, result] = [input.base, input.ours, input.theirs, merged].map(code) as [
    string,
    string,
    string,
    string,
  ]
  const files = { ours, theirs }
  const uses = { base: countsOf(names(base)), ours: countsOf(names(ours)), theirs: countsOf(names(theirs)) }
  const inResult = countsOf(names(result))
  const involved = new Set(resolved.flatMap((segment) => names(segment.base + segment.ours + segment.theirs)))
  for (const remover of ['ours', 'theirs'] as const) {
    const user = other(remover)
    for (const name of involved) {
      const contested = uses[remover](name) < uses.base(name) && uses[user](name) > uses.base(name)
      if (!contested || inResult(name) <= uses[remover](name)) continue
      if (uses[remover](name) === 0) return name
      const declared = Math.min(declarations(name, base), declarations(name, files[user]))
      if (declarations(name, files[remover]) < declared) return name
    }
  }
  return undefined
}

function declarations(name: string, code: string): number {
  const lines = code.split('\n').filter((line) => line.includes(name))
  const declared = Array.from(lines.join('\n').matchAll(DECLARATION), (match) => match.slice(1).join(' ').match(NAME))
  return declared.filter((found) => found?.includes(name)).length
}
