import { survivingUses } from '../../../codemap/changes/survivors.ts'
import type { Edge } from '../../../codemap/code-map.ts'
import type { Definition } from '../../../codemap/facts.ts'
import type { PartialMap } from '../../../codemap/lazy.ts'
import { type Breakage, type Check, importBehind, namesakesIn, renameHint, type Versions } from './breakage.ts'

// What the language supplies once the project's own version is gone.
const BUILT_IN =
  /^(?:__\w+__|toString|valueOf|equals|hashCode|clone|ToString|Equals|GetHashCode|min|max|clear|any|all|next|open|callable|reversed|sorted)$/

/** Uses that need no import, of a definition that is gone: in its own file or package, or through a value's type. */
export const orphanedUses: Check = async ({ before, after, changed, files }) => {
  const lost = changed.flatMap((versions) =>
    versions.old.definitions.filter((one) => isLost(one, versions)).map((definition) => ({ definition, versions })),
  )
  const sought = await after.ask((map) => lost.filter(({ definition }) => !hasStandIn(map, definition)))
  const used =
    sought && (await before.ask((map) => sought.map((one) => ({ ...one, edges: map.references(one.definition) }))))
  if (!used) return undefined
  const moved = new Map(files.map(({ path, oldPath }) => [oldPath ?? path, path]))
  return after.ask((map) =>
    used.flatMap(({ definition: { name, qualifiedName, path }, versions, edges }) => {
      const reason = `${path} no longer defines ${qualifiedName}${renameHint(versions, name)}`
      return survivingUses(edges, map, moved)
        .filter((edge) => !mayComeFromElsewhere(map, edge))
        .map(({ path, use: { line } }): Breakage => ({ kind: 'definition', path, line, name, reason, certain: false }))
    }),
  )
}

function isLost(definition: Definition, { old, now }: Versions): boolean {
  const { kind, name, parent, owner } = definition
  const isLocal = parent !== undefined && !owner
  if (isLocal || ['test', 'field', 'constructor', 'macro', 'module'].includes(kind) || BUILT_IN.test(name)) return false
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

/** It is imported, which is the other check's matter, or it is a member of something that the map does not know. */
function mayComeFromElsewhere(map: PartialMap, { path, use: { kind, name, qualifier, route } }: Edge): boolean {
  const { imports = [], family } = map.file(path) ?? {}
  if (kind === 'import' || route.startsWith('?')) return true
  if (!qualifier) return imports.some(({ local, wildcard }) => local === name || (wildcard && family === 'python'))
  const imported = importBehind(imports, route)
  return imported !== undefined && map.resolveImport(path, imported).status !== 'found'
}
