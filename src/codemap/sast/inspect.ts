import type { Node } from '../extract/tree.ts'
import type { Family } from '../facts.ts'
import { INPUTS, type Inputs } from './inputs.ts'
import type { Kind } from './kinds.ts'
import { Names } from './names.ts'
import type { Candidate } from './prefilter.ts'
import { bare, callOf, descendants, isName, type Site, scopeOf, settingOf } from './shapes.ts'
import type { Rule, Sink, Subject, Verdict } from './sink.ts'
import { Tracer } from './trace.ts'
import { Variables } from './variables.ts'

export interface Hit extends Verdict {
  kind: Kind
  site: Site
}

const NOTHING = /$^/
const STATEMENT = /statement$|declaration$|^pair$/

/** The sites of one file at which a rule objects. */
export function inspect(root: Node, family: Family, candidates: Candidate[]): Hit[] {
  const nodes = descendants(root)
  const variables = new Variables(nodes)
  const names = new Names(nodes, variables)
  const byName = new Map<string, Candidate[]>()
  for (const candidate of candidates) {
    for (const name of candidate.sink.names.split(' ')) byName.set(name, [...(byName.get(name) ?? []), candidate])
  }
  const tracers = new Map<Rule, Tracer>()
  const follow = (node: Node): Node => {
    const { writes, parameter } = isName(node) ? variables.reaching(node.text, node) : { writes: [] }
    const [only] = writes
    return !parameter && writes.length === 1 && only?.how === 'set' && only.value ? bare(only.value) : node
  }
  const subjectOf = (site: Site, rule: Rule): Subject => {
    const tracer = tracers.get(rule) ?? new Tracer(variables, INPUTS[family] as Inputs, rule.cleans ?? NOTHING)
    tracers.set(rule, tracer)
    const scope = scopeOf(site.node)
    return { ...site, trace: tracer.trace, follow, around: scope.text, context: contextOf(site.node, scope) }
  }

  return nodes.flatMap((node) => {
    const site = callOf(node) ?? settingOf(node)
    if (!site) return []
    const suffix = site.is === 'set' ? '=' : ''
    if (!byName.has(site.name + suffix) && (suffix || site.receiver || !names.isAlias(site.name))) return []
    for (const full of names.of(site)) {
      const dot = full.lastIndexOf('.')
      for (const { rule, sink } of byName.get(full.slice(dot + 1) + suffix) ?? []) {
        const verdict = isOwner(sink, full.slice(0, Math.max(dot, 0))) && sink.judge(subjectOf(site, rule))
        if (verdict) return { ...verdict, kind: rule.kind, site }
      }
    }
    return []
  })
}

const isOwner = ({ on }: Sink, owner: string): boolean =>
  on?.split(' ').some((name) => (name === '.' ? owner === '' : `.${owner}`.endsWith(`.${name}`))) ?? true

function contextOf(node: Node, scope: Node): string {
  let statement = node
  while (statement.parent && statement.parent !== scope && !STATEMENT.test(statement.type)) statement = statement.parent
  const name = (scope.child('name') ?? scope.child('declarator') ?? scope.parent?.child('name'))?.text ?? ''
  return `${name.split('(')[0]} ${statement.text.slice(0, 400)}`
}
