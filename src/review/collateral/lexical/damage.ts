// Faults that no future version of a language will allow.
import { countNewlines } from '../../../git/diff/lines.ts'
import type { Problem } from '../../rules/syntax/problem.ts'
import { type CodeLanguage, type Masked, mask } from './mask.ts'

const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' }
const NO_VALUE = /=(?<!(?:operator\s?|[=!<>+*/|&^%-])=)\s*;/
const PREPROCESSED: CodeLanguage[] = ['c', 'cpp', 'c_sharp']
const CONDITIONAL = /^[ \t]*#[ \t]*(if|el|endif)/

/** An unbalanced bracket, an unended string or comment, or `= ;`. */
export function damageIn(text: string, language: CodeLanguage, masked = mask(text, language)): Problem | undefined {
  const damage = firstDamage(text, masked)
  if (!damage || !PREPROCESSED.includes(language)) return damage
  if (masked.unended === undefined && hasBracketMacro(text, language)) return undefined
  // Each branch of an #if may open the same block, and one that is switched off may hold anything.
  const [first, last] = [true, false].map((holds) => firstDamage(text, mask(takeBranches(text, holds), language)))
  return last && first
}

function firstDamage(text: string, { code, unended }: Masked): Problem | undefined {
  const at = (offset: number, reason: string): Problem => ({ line: countNewlines(text, 0, offset) + 1, reason })
  if (unended !== undefined) return at(unended, `this ${code[unended] === '/' ? 'comment' : 'string'} never ends`)
  const open: number[] = []
  const unclosed = (offset: number): Problem => at(offset, `this ${code[offset]} is never closed`)
  for (const { 0: bracket, index } of code.matchAll(/[()[\]{}]/g)) {
    if (bracket in CLOSERS) {
      open.push(index)
      continue
    }
    const opener = open.pop()
    if (opener === undefined) return at(index, `this ${bracket} closes nothing`)
    if (CLOSERS[code.charAt(opener)] === bracket) continue
    return code[opener] === '{' ? at(index, `this ${bracket} closes nothing`) : unclosed(opener)
  }
  const opener = open.pop()
  if (opener !== undefined) return unclosed(opener)
  const bare = code.search(NO_VALUE)
  return bare < 0 ? undefined : at(bare, 'a value is missing after =')
}

const hasBracketMacro = (text: string, language: CodeLanguage): boolean =>
  [...text.matchAll(/^[ \t]*#[ \t]*define((?:\\\r?\n|.)*)/gm)].some(([, body = '']) =>
    firstDamage(body, mask(body.replaceAll('#', ' '), language)),
  )

/** The text as the compiler sees it when every condition holds, or when none does. */
function takeBranches(text: string, holds: boolean): string {
  const taken: boolean[] = []
  return text.replace(/.+/g, (line) => {
    const directive = CONDITIONAL.exec(line)?.[1]
    if (directive && directive !== 'if') taken.pop()
    if (directive === 'if') taken.push(holds && !/if\s+0\b/.test(line))
    if (directive === 'el') taken.push(!holds && line.includes('else'))
    return directive || taken.every(Boolean) ? line : ' '.repeat(line.length)
  })
}
