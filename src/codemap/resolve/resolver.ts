// The one resolver: it follows a route step by step. Names are found in scopes.ts, members in members.ts.
import type { Evidence } from '../code-map.ts'
import { type Definition, type Family, type FileFacts, isType, type Route } from '../facts.ts'
import { basesOf, constructorsOf, memberOf } from './members.ts'
import type { ModuleSystem } from './modules/system.ts'
import { SYSTEMS } from './modules/systems.ts'
import { memo, type Project } from './project.ts'
import { exportedWhole, importedValue, lookUp, moduleMember } from './scopes.ts'
import { EXTERNAL, named, stepIntoCollection, UNKNOWN, type Value } from './value.ts'

const MAX_DEPTH = 200
/** Methods that hand over what a wrapper holds; the wrapper itself is left out of routes. */
const UNWRAPS =
  /^(?:unwrap|expect|clone|as_ref|as_mut|borrow|borrow_mut|lock|context|with_context|map_err|ok|orElseThrow|ConfigureAwait)$/

interface Answer {
  value?: Value
  provisional: boolean
}

export class Resolver {
  readonly project: Project
  readonly system: (family: Family) => ModuleSystem
  readonly #known = memo((_: object) => new Map<string, Answer>())
  readonly #toForget: (() => void)[] = []
  #cutShort = 0
  #aliases = 0
  #depth = 0

  constructor(project: Project) {
    this.project = project
    this.system = memo((family) => SYSTEMS[family](project))
  }

  fileOf({ path }: Definition): FileFacts {
    return this.project.facts(path) as FileFacts
  }

  /** Works a value out once. A question that leads back to itself, as circular imports do, has no answer there. */
  remember(subject: object, question: string, answer: () => Value | undefined): Value | undefined {
    const known = this.#known(subject)
    const earlier = known.get(question)
    if (earlier?.provisional || this.#depth > MAX_DEPTH) this.#cutShort++
    if (earlier || this.#depth > MAX_DEPTH) return earlier?.value
    const [entry, cutBefore]: [Answer, number] = [{ provisional: true }, this.#cutShort]
    known.set(question, entry)
    this.#depth++
    entry.value = answer()
    this.#depth--
    // What was not found from inside a circle may be found from outside it, so it is asked again next time.
    const isFound = entry.value !== undefined && entry.value.is !== 'unknown' && entry.value.is !== 'external'
    entry.provisional = !isFound && this.#cutShort > cutBefore && this.#depth > 0
    if (entry.provisional) this.#toForget.push(() => known.delete(question))
    if (this.#depth === 0) for (const forget of this.#toForget.splice(0)) forget()
    return entry.value
  }

  /** Where a route leads, as written inside a definition or at the top level of a file. */
  follow(route: Route | undefined, file: FileFacts, within?: Definition): Value {
    if (route === undefined || route.startsWith('?')) return UNKNOWN
    const [head = '', ...steps] = route.split('.')
    const start = this.#start(head, file, within, steps[0] === '#')
    return steps.reduce((value, step) => this.step(value, step), start)
  }

  step(value: Value, step: string): Value {
    // Names may stand for each other in a circle.
    if (this.#aliases > MAX_DEPTH) return UNKNOWN
    this.#aliases++
    const next = this.#step(value, step)
    this.#aliases--
    return next
  }

  #step(value: Value, step: string): Value {
    if (step === '*' || step === '%') return { is: step === '*' ? 'list' : 'map', of: value }
    switch (value.is) {
      case 'external':
        // What someone else's function returns may be ours again.
        return step === '()' || step === '~' || step.startsWith('[') ? UNKNOWN : value
      case 'unknown':
        return value
      case 'built-in':
        return step === '()' ? value.gives : EXTERNAL
      case 'list':
      case 'map':
      case 'pair':
        return stepIntoCollection(value, step)
      case 'module':
        if (isMemberName(step)) return moduleMember(this, value, step) ?? UNKNOWN
        // A Zig file is a type. A name that no namespace here has is someone else's.
        if (value.family === 'zig' && step === '#') return value
        return this.step(
          exportedWhole(this, value) ?? (value.module.namespace === undefined ? UNKNOWN : EXTERNAL),
          step,
        )
      case 'instance':
        return this.#stepIntoInstance(value, step)
      case 'named':
        return this.#stepIntoNamed(value.definitions, step)
    }
  }

  memberOf(holders: Definition[], name: string, evidence: Evidence): Value | undefined {
    return memberOf(this, holders, name, evidence)
  }

  /** What a variable holds or a function returns. */
  valueOf(definition: Definition): Value {
    const file = this.fileOf(definition)
    const within = definition.parameters ? definition : file.definitions[definition.parent ?? -1]
    return this.remember(definition, 'value', () => this.follow(definition.value, file, within)) ?? UNKNOWN
  }

  #start(head: string, file: FileFacts, within: Definition | undefined, asType: boolean): Value {
    if (head === '!') return EXTERNAL
    const index = Number(head.slice(1))
    const [definition, imported] = [head[0] === '@' && file.definitions[index], head[0] === '^' && file.imports[index]]
    if (definition) return { is: 'named', definitions: [definition], evidence: 'same-file' }
    if (imported) return importedValue(this, file, imported) ?? UNKNOWN
    return lookUp(this, head, file, within, asType) ?? EXTERNAL
  }

  #stepIntoInstance(instance: Value & { is: 'instance' }, step: string): Value {
    if (step === '#') return instance
    if (step === '=') return named(constructorsOf(this, instance.of), 'inherited') ?? EXTERNAL
    const bases = (): Value[] => instance.of.flatMap((type) => basesOf(this, type))
    if (step === '<') {
      const types = bases().flatMap((base) => (base.is === 'instance' ? base.of : []))
      const classes = types.filter(({ kind }) => kind !== 'interface')
      return classes.length > 0 ? { is: 'instance', of: classes } : EXTERNAL
    }
    if (!isMemberName(step)) {
      const collection = bases().find(({ is }) => is === 'list' || is === 'map')
      if (collection) return this.step(collection, step)
      return step === '[]' && instance.of.some((type) => this.fileOf(type).family === 'c') ? instance : UNKNOWN
    }
    const member = memberOf(this, instance.of, step, 'receiver-type')
    if (member?.is === 'named') return member
    return UNWRAPS.test(step) ? { is: 'built-in', gives: instance } : (member ?? UNKNOWN)
  }

  #stepIntoNamed(definitions: Definition[], step: string): Value {
    const types = definitions.filter(isType)
    // An overloaded function is taken at its first signature.
    const value = definitions.find((each) => !isType(each) && each.kind !== 'module')
    if (step === '#' || step === 'prototype') {
      if (types.length > 0) return { is: 'instance', of: types }
      const alias = value && !value.parameters && this.valueOf(value)
      return alias && alias.is !== 'unknown' && alias.is !== 'instance'
        ? this.step(alias, '#')
        : { is: 'instance', of: definitions }
    }
    if (step === '()') {
      if (!value) return { is: 'instance', of: types }
      return value.parameters && !value.accessor ? this.valueOf(value) : this.step(this.valueOf(value), step)
    }
    const member = isMemberName(step) ? memberOf(this, definitions, step, 'qualifier') : undefined
    if (member?.is === 'named' || member?.is === 'module') return member
    if (value && (!value.parameters || value.accessor)) return this.step(this.valueOf(value), step)
    // Apart from its own few methods, a function may have had anything mixed into it.
    return member ?? (/^(?:call|apply|bind)$/.test(step) ? EXTERNAL : UNKNOWN)
  }
}

const isMemberName = (step: string): boolean => !/^(?:\(\)|[#<=~]|\[\d*\])$/.test(step)
