import type { Profile } from '../../../syntax/profile.ts'
import { countsOf } from '../accounting.ts'
import { BRANCHES, type MergeInput, mapSides, other, render, type Segment } from '../segments.ts'
import { withoutComments, withoutLiterals } from '../weave/tokens.ts'
import { KEYWORD } from './pairing.ts'

const NAME = /(?<![\w$]|\d[-.])[a-z_$][\w$]*/gi
const MODULE_PATH = /(?<=\bfrom |\brequire\()(?:"[^"\n]*"|'[^'\n]*')/g
/** Rough, and the same for every language: a wrong guess only sends a merge to a person. */
const DECLARATION = new RegExp(
  [
    /\b(?:const|let|var|def|func|fn|function|class|type|struct|enum|interface|define)[ \t]+(?:mut )?([\w$]+|\{[^}]*\})/,
    /^[ \t]*(\w+(?:, \w+)*)[ \t]*:?=(?!=)/,
    /^[ \t]*(?!return\b)(?:[\w<>[\].:]+[ *&]+)+(\w+)[ \t]*[=;]/,
    /\((?<=\b(?:def|function) ?\w*\()([\w, ]*)\)/,
    /^[ \t]*(?:from \S+ )?(?:import|use|using)\b(.*)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gm',
)

/** Why the merged file may use a name that one side removed or changed, if it may. */
export function staleName(input: MergeInput, segments: Segment[], profile: Profile): string | undefined {
  // Anyone may write a word again that someone else struck out.
  if (profile.prose) return undefined
  const codeOf = (text: string): string => withoutComments(text, profile).replace(MODULE_PATH, '')
  const code = mapSides(input, codeOf)
  const uses = mapSides(code, (text) => countsOf(namesIn(text)))
  const written = segments.map((segment) => (segment.kind === 'resolved' ? segment.text : '')).join('\n')
  // Settings do not refer to each other, so there only the resolved text counts. Open conflicts are not yet a use.
  const settled = profile.data
    ? written
    : segments.map((segment) => (segment.kind === 'open' ? '' : segment.text)).join('')
  for (const name of new Set(namesIn(codeOf(settled)))) {
    const before = KEYWORD.test(name) ? 0 : uses.base(name)
    for (const changer of before > 0 ? BRANCHES : []) {
      const [user, left] = [other(changer), uses[changer](name)]
      const gainedUse = uses[user](name) > before
      const lostDeclaration = (): boolean =>
        declarations(name, code[changer]) < Math.min(declarations(name, code.base), declarations(name, code[user]))
      const declaresItsOwn = (): boolean => declarations(name, code[user]) > declarations(name, code.base)
      if ((left === 0 || (gainedUse && left < before && lostDeclaration())) && !declaresItsOwn())
        return `one side removed \`${name}\`, which the other uses`
      if (gainedUse && written.includes(`${name}(`) && changedMostCalls(name, code.base, code[changer], code[user]))
        return `one side changed how \`${name}\` is called, and the other added a call`
    }
  }
  return undefined
}

/** The names that the merged code uses although one side took away their only declaration. */
export function undeclaredNames(input: MergeInput, segments: Segment[], profile: Profile): string[] {
  if (!profile.definitions || profile.data || segments.some(({ kind }) => kind === 'open')) return []
  const code = mapSides(input, (text) => withoutLiterals(text, profile))
  const merged = withoutLiterals(render(segments, 'ours'), profile)
  const known = mapSides(code, (text) => new Set(namesIn(text)))
  return [...new Set(namesIn(merged.replace(/\.[\w$]+/g, '')))].filter(
    (name) =>
      known.base.has(name) &&
      BRANCHES.some((branch) => !known[branch].has(name)) &&
      !KEYWORD.test(name) &&
      declarations(name, code.base) > 0 &&
      declarations(name, merged) === 0,
  )
}

export const namesIn = (text: string): string[] => text.match(NAME) ?? []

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
