import type { Severity } from '../../records/finding.ts'
import type { Node } from '../extract/tree.ts'
import type { Family } from '../facts.ts'
import type { Kind } from './kinds.ts'
import type { Site } from './shapes.ts'
import type { Value } from './value.ts'

/** A site, as a rule examines it. */
export interface Subject extends Site {
  trace(node: Node | undefined): Value
  /** The expression last given to a variable; anything else is returned as it is. */
  follow(node: Node): Node
  /** The source of the function around it. */
  around: string
  /** The statement that it is in, after the name of that function. */
  context: string
}

export interface Verdict {
  severity: Severity
  value?: Value
}

export type Judge = (subject: Subject) => Verdict | undefined

/** Calls or settings that can be dangerous. */
export interface Sink {
  /** The modules or types that own them, with spaces between. `.` is no owner; without this, any will do. */
  on?: string
  /** The functions, with spaces between. A name that ends in `=` is a property or named argument. */
  names: string
  /** What the file must mention, beside an owner. */
  needs?: RegExp
  judge: Judge
}

export interface Rule {
  kind: Kind
  /** Names of functions whose value is fit for these sinks. */
  cleans?: RegExp
  /** Reports outside input alone, so a file that reads none is passed over. */
  inputOnly?: true
  sinks: Partial<Record<Family, Sink[]>>
}

export const always =
  (severity: Severity): Judge =>
  () => ({ severity })

/** Judges only the sites whose source matches. */
export const when =
  (pattern: RegExp, judge: Judge): Judge =>
  (subject) =>
    pattern.test(subject.node.text) ? judge(subject) : undefined

export const unless =
  (pattern: RegExp, judge: Judge): Judge =>
  (subject) =>
    pattern.test(subject.node.text) ? undefined : judge(subject)

/** Judges by the value of one argument; a negative index counts from the end. */
export const byArgument =
  (rate: (value: Value, subject: Subject) => Severity | undefined, index = 0): Judge =>
  (subject) => {
    const argument = subject.args.at(index) ?? (index === 0 ? [...subject.named.values()][0] : undefined)
    return argument && verdictOn(subject.trace(argument), (value) => rate(value, subject))
  }

export function verdictOn(value: Value, rate: (value: Value) => Severity | undefined): Verdict | undefined {
  const severity = rate(value)
  return severity && { severity, value }
}
