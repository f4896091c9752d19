import type { Profile } from '../../../syntax/profile.ts'
import { countsOf } from '../accounting.ts'
import { BRANCHES, type MergeInput, mapSides, other, type Resolved } from '../segments.ts'
import { withoutComments } from '../weave/tokens.ts'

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

/** A name that one side removed or changed while the other began to use it, anywhere in the file. */
export function staleName(input: MergeInput, resolved: Resolved[], profile: Profile): string | undefined {
  if (profile.prose) return undefined
  const code = mapSides(input, (text) => withoutComments(text, profile))
  const uses = mapSides(code, (text) => countsOf(namesIn(text)))
  const written = resolved.map(({ text }) => text).join('\n')
  for (const name of new Set(
    namesIn(profile.data ? resolved.map(({ base, text }) => base + text).join('\n') : code.base),
  )) {
    const before = uses.base(name)
    for (const changer of BRANCHES) {
      const [user, left] = [other(changer), uses[changer](name)]
      if (before === 0 || uses[user](name) <= before) continue
      const lostDeclaration = (): boolean =>
        declarations(name, code[changer]) < Math.min(declarations(name, code.base), declarations(name, code[user]))
      if (left === 0 || (left < before && lostDeclaration()))
        return `one side removed \`${name}\`, which the other began to use`
      if (written.includes(`${name}(`) && changedMostCalls(name, code.base, code[changer], code[user]))
        return `one side changed how \`${name}\` is called, and the other added a call`
    }
  }
  return undefined
}

const namesIn = (text: string): string[] => text.match(NAME) ?? []

function changedMostCalls(name: string, base: string, changer: string, user: string): boolean {
  const call = new RegExp(`\\b${name.replaceAll('$', '\\$')}\\(`)
  const [before = [], after = [], others = []] = [base, changer, user].map((text) =>
    text
      .split('\n')
      .filter((line) => call.test(line))
      .map((line) => line.replace(/\s/g, '')),
  )
  const changed = before.filter((line) => !after.includes(line) && others.includes(line))
  return changed.length > 0 && changed.length * 2 >= before.length
}

function declarations(name: string, code: string): number {
  const lines = code.split('\n').filter((line) => line.includes(name))
  const declared = Array.from(lines.join('\n').matchAll(DECLARATION), (match) => match.slice(1).join(' ').match(NAME))
  return declared.filter((found) => found?.includes(name)).length
}
