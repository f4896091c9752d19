import type { Definition, Export, FileFacts, Import } from '../facts.ts'
import { groupBy, type Project } from './project.ts'

/** One file's facts, arranged for looking names up. A key is `scopeKey(holder, name)`. */
export interface Tables {
  byName: Map<string, Definition[]>
  declared: Map<string, Definition[]>
  imported: Map<string, Import[]>
  /** By `scopeKey(holder, '*')`. */
  wildcards: Map<string, Import[]>
  exported: Map<string, Export[]>
}

const known = new WeakMap<FileFacts, Tables>()

export const scopeKey = (holder: number | undefined, name: string): string => `${holder ?? ''} ${name}`

/** A member that is written apart from its type, as Go's methods are. */
export const isDetached = ({ owner, parent }: Definition, { definitions }: FileFacts): boolean =>
  owner !== undefined && definitions[parent ?? -1]?.name !== owner

export function tablesOf(file: FileFacts): Tables {
  const tables = known.get(file) ?? {
    byName: groupBy(file.definitions, ({ name }) => name),
    declared: groupBy(file.definitions, (each) =>
      each.local || each.kind === 'test' || isDetached(each, file)
        ? undefined
        : scopeKey(holderOf(each, file), each.name),
    ),
    imported: groupBy(file.imports, ({ within, local }) => local && scopeKey(within, local)),
    wildcards: groupBy(file.imports, ({ within, wildcard }) => (wildcard ? scopeKey(within, '*') : undefined)),
    exported: groupBy(file.exports, ({ name }) => name),
  }
  known.set(file, tables)
  return tables
}

export const definedAnywhere = (
  project: Project,
  name: string,
  paths: string[] = project.defining(name),
): Definition[] =>
  paths.flatMap((path) => {
    const file = project.facts(path)
    return (file && tablesOf(file).byName.get(name)) ?? []
  })

/** The constants of a plain C enum belong to the scope around it. */
function holderOf({ parent }: Definition, { definitions, family }: FileFacts): number | undefined {
  const outer = definitions[parent ?? -1]
  return family === 'c' && outer?.kind === 'enum' && !/\benum (?:class|struct)\b/.test(outer.signature)
    ? outer.parent
    : parent
}
