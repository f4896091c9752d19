import type { Evidence } from '../code-map.ts'
import type { Definition, Family } from '../facts.ts'
import type { Module } from './modules/system.ts'

/** What a route leads to. */
export type Value =
  | Named
  | { is: 'instance'; of: Definition[] }
  | { is: 'module'; module: Module; family: Family }
  | { is: 'list' | 'map' | 'pair'; of: Value }
  /** A method of the language's own, and what it gives. */
  | { is: 'built-in'; gives: Value }
  /** `external` is known to lie outside the repository. `unknown` may be anything. */
  | { is: 'external' | 'unknown' }

/** The definitions that share a name in one scope: overloads, or a type and a value. */
export interface Named {
  is: 'named'
  definitions: Definition[]
  evidence: Evidence
}

export const EXTERNAL: Value = { is: 'external' }
export const UNKNOWN: Value = { is: 'unknown' }

export const named = (definitions: Definition[] | undefined, evidence: Evidence): Named | undefined =>
  definitions?.length ? { is: 'named', definitions, evidence } : undefined

export const withEvidence = (value: Value | undefined, evidence: Evidence): Value | undefined =>
  value?.is === 'named' ? { ...value, evidence } : value

const GIVES_ELEMENT =
  /^(?:get|Get|get_mut|getOrDefault|at|pop|shift|find|findLast|first|last|peek|poll|next|front|back|remove|First|Last|Single|(?:First|Last|Single)OrDefault)$/
const GIVES_LIST =
  /^(?:values|Values|values_mut|filter|slice|concat|sort|toSorted|reverse|toReversed|copy|clone|iter|iter_mut|into_iter|rev|stream|Where|OrderBy|ToList|ToArray)$/
const GIVES_PAIRS = /^(?:entries|items|enumerate)$/

/** A step into a list or a map, whose methods belong to the language. */
export function stepIntoCollection(collection: Value & { is: 'list' | 'map' | 'pair' }, step: string): Value {
  const { is, of } = collection
  if (step === '~') return is === 'map' ? { is: 'pair', of } : of
  if (step.startsWith('[')) return is !== 'pair' || step === '[1]' ? of : UNKNOWN
  if (GIVES_ELEMENT.test(step)) return { is: 'built-in', gives: of }
  if (GIVES_LIST.test(step)) return { is: 'built-in', gives: { is: 'list', of } }
  return { is: 'built-in', gives: GIVES_PAIRS.test(step) ? { is: 'map', of } : UNKNOWN }
}
