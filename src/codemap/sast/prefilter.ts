// Text alone rules out most files and most changes. Nothing here loads a parser.

import type { Family } from '../facts.ts'
import { familyOf } from '../languages.ts'
import { INPUTS } from './inputs.ts'
import type { Rule, Sink } from './sink.ts'
import { cStrings } from './sinks/c-strings.ts'
import { deserialisation, evaluation } from './sinks/code.ts'
import { ciphers, hashes, randomness, tls } from './sinks/crypto.ts'
import { shell } from './sinks/shell.ts'
import { sql } from './sinks/sql.ts'
import { archiveTraversal, html, traversal } from './sinks/web.ts'

export interface Candidate {
  rule: Rule
  sink: Sink
}

const RULES = [
  sql,
  shell,
  evaluation,
  deserialisation,
  html,
  tls,
  traversal,
  archiveTraversal,
  hashes,
  ciphers,
  randomness,
  cStrings,
]

// A line that builds a string can feed a sink on a line that did not change.
const BUILDS_STRING =
  /["'`]\s*(?:\+|%\s*[\w(]|\.format)|\+=?\s*["'`]|\$\{|\bf["']|\$@?"|printf\b|[fF]ormat!?\(|\.(?:append|Append|push_str|WriteString)\(/

/** Whether any rule knows the language of a file. */
export const hasRules = (path: string): boolean => sinksOf(familyOf(path) as Family).length > 0

/** Whether lines added to a text could bring a finding: they name one of its sinks, read input or build a string. */
export function mayHoldFinding(path: string, added: string, text: string): boolean {
  const family = familyOf(path)
  if (!family || !hasRules(path)) return false
  const words = wordsOf(added)
  const isNamed = ({ sink }: Candidate): boolean => mentions(words, sink.names)
  return (
    (sinksOf(family).some(isNamed) && candidatesIn(family, text).some(isNamed)) ||
    readsInput(family, added) ||
    BUILDS_STRING.test(added) ||
    /shell\s*[=:]/.test(added)
  )
}

/** The sinks that a whole file could use. With none, it need not be parsed. */
export function candidatesIn(family: Family, text: string): Candidate[] {
  const words = wordsOf(text)
  const hasInput = readsInput(family, text)
  return sinksOf(family).filter(
    ({ rule, sink: { names, on = '.', needs } }) =>
      mentions(words, names) &&
      (on.split(' ').includes('.') || mentions(words, on)) &&
      (hasInput || !rule.inputOnly) &&
      (needs?.test(text) ?? true),
  )
}

const sinksOf = (family: Family): Candidate[] =>
  RULES.flatMap((rule) => (rule.sinks[family] ?? []).map((sink) => ({ rule, sink })))

const wordsOf = (text: string): Set<string> => new Set(text.match(/[\w$]+/g))

const mentions = (words: Set<string>, names: string): boolean =>
  names.split(' ').some((name) => name.match(/[\w$]+/g)?.every((word) => words.has(word)))

const readsInput = (family: Family, text: string): boolean =>
  Object.values(INPUTS[family] ?? {}).some((pattern) => pattern.test(text))
