import type { Edge } from '../../../codemap/code-map.ts'
import type { Definition, Use } from '../../../codemap/facts.ts'
import type { PartialMap } from '../../../codemap/lazy.ts'
import { type Breakage, type Check, namesakesIn, renameHint, type Versions } from './breakage.ts'

const ON_EVERY_OBJECT = /^(?:__\w+__|toString|valueOf|equals|hashCode|clone|ToString|Equals|GetHashCode)$/

/** Uses that need no import, of a definition that is gone: in its own file or package, or through a value's type. */
export const orphanedUses: Check = async ({ before, after, changed }) => {
  const lost = changed.flatMap((versions) =>
    versions.old.definitions.filter((one) => isLost(one, versions)).map((definition) => ({ definition, versions })),
  )
  const sought = await after.ask((map) => lost.filter(({ definition }) => !hasStandIn(map, definition)))
  const used =
    sought && (await before.ask((map) => sought.map((one) => ({ ...one, edges: map.references(one.definition) }))))
  return (
    used &&
    after.ask((map) =>
      used.flatMap(({ definition: { name, qualifiedName, path }, versions, edges }) =>
        edges.flatMap((edge) =>
          survivors(map, edge).map(({ line }): Breakage => {
            const reason = `${path} no longer defines ${qualifiedName}${renameHint(versions, name)}`
            return { kind: 'definition', path: edge.path, line, name, reason, certain: false }
          }),
        ),
      ),
    )
  )
}

function isLost(definition: Definition, { old, now }: Versions): boolean {
  const { kind, name, parent, owner } = definition
  const isLocal = parent !== undefined && !owner
  if (isLocal || ['test', 'field', 'constructor', 'macro', 'module'].includes(kind) || ON_EVERY_OBJECT.test(name))
    return false
  // It only described something that the platform supplies.
  if (definition.signature.startsWith('declare ') || (old.family === 'javascript' && name in globalThis)) return false
  // Where the grammar lost its way, a definition may only seem to be gone.
  return namesakesIn(now, definition).length === 0 && (now?.errors.length ?? 0) <= old.errors.length
}

/** It moved to another file, or it is a member and its type is gone too or may inherit one. */
function hasStandIn(map: PartialMap, { qualifiedName, owner, path }: Definition): boolean {
  const family = map.file(path)?.family
  // These see only what they import, so a namesake elsewhere is no help.
  const isIsolated = family === 'javascript' || family === 'python'
  if (!isIsolated && map.definitions(qualifiedName).length > 0) return true
  if (!owner) return false
  const owners = isIsolated ? map.file(path)?.definitions.filter(({ name }) => name === owner) : map.definitions(owner)
  return !owners?.length || owners.some(({ bases }) => bases?.length)
}

/** The uses written like this one that are still in its file, and now lead nowhere. */
function survivors(map: PartialMap, { path, use: was }: Edge): Use[] {
  const facts = map.file(path)
  const alike = facts?.uses.filter(
    ({ name, qualifier, kind }) => name === was.name && qualifier === was.qualifier && kind === was.kind,
  )
  if (!facts || !alike?.length || was.kind === 'import') return []
  // What comes through an import is the other check's matter.
  const mayBeImported = facts.imports.some(
    ({ local, wildcard }) => !was.qualifier && (local === was.name || (wildcard && facts.family === 'python')),
  )
  if (mayBeImported) return []
  const resolved = new Set(map.edgesFrom(path).map(({ use }) => `${use.line}:${use.column}`))
  const isExternal = ({ route }: Use): boolean => {
    const imported = facts.imports[Number(/^\^(\d+)/.exec(route)?.[1])]
    return imported !== undefined && map.resolveImport(path, imported).status !== 'found'
  }
  return alike.filter(
    (use) => !resolved.has(`${use.line}:${use.column}`) && !use.route.startsWith('?') && !isExternal(use),
  )
}
