import type { Definition } from '../facts.ts'
import { basesOf, memberOf, ownersOf } from './members.ts'
import type { Resolver } from './resolver.ts'
import { definedAnywhere } from './tables.ts'

/** The members of base types and interfaces that a method stands in for, nearest first. */
export function overriddenBy(resolver: Resolver, method: Definition): Definition[] {
  if (method.kind === 'constructor') return []
  const file = resolver.fileOf(method)
  const owners = ownersOf(resolver, method)
  // An object literal has the interface that its variable is declared with.
  const declared = owners.map((owner) => resolver.valueOf(owner))
  const types = new Set([method, ...owners, ...declared.flatMap((value) => (value.is === 'instance' ? value.of : []))])
  for (const type of types) {
    for (const base of basesOf(resolver, type)) if (base.is === 'instance') for (const each of base.of) types.add(each)
  }
  const found = [...types].flatMap((type) => {
    const member = memberOf(resolver, [type], method.name, 'inherited')
    return member?.is === 'named' ? member.definitions : []
  })
  if (resolver.system(file.family).structural && method.owner) {
    found.push(
      ...definedAnywhere(resolver.project, method.name).filter(
        (each) => each.bodiless && satisfies(resolver, owners, each),
      ),
    )
  }
  return [...new Set(found)].filter((each) => each.path !== method.path || each.owner !== method.owner)
}

/** Whether a type has every method of the interface that declares this one. */
function satisfies(resolver: Resolver, type: Definition[], wanted: Definition): boolean {
  const { definitions, family } = resolver.fileOf(wanted)
  const methods = definitions.filter(({ parent, parameters }) => parent === wanted.parent && parameters)
  return family === 'go' && methods.every(({ name }) => memberOf(resolver, type, name, 'inherited') !== undefined)
}
