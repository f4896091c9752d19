// What the map knows about the names in one file, by offset.
import type { CodeMap } from '../../../codemap/code-map.ts'
import type { Definition, FileFacts, Import, Position, Use } from '../../../codemap/facts.ts'
import { nameOf } from '../../../codemap/resolve/project.ts'
import type { Source } from '../source.ts'
import type { Group } from './group.ts'

export interface Meanings {
  definitions: Map<number, Definition>
  uses: Map<number, Use>
  /** The definition that a use names, before any alias is followed. */
  targets: Map<number, Definition>
  /** The candidates of each call that the map could not settle. */
  candidates: Map<number, Definition[]>
  /** Where an import or an export gives the group its own name. */
  bindings: number[]
  /** The import that gives the name another meaning, or one that is not known. */
  otherImport?: Import
  /** The file exports the group under its name. */
  exportsIt: boolean
}

export function meaningsIn(map: CodeMap, facts: FileFacts, source: Source, group: Group): Meanings {
  const { path } = facts
  const byOffset = <Item, Value>(items: Item[], entry: (item: Item) => [Position, Value]): Map<number, Value> =>
    new Map(items.toReversed().map((item) => [source.offsetOf(entry(item)[0]), entry(item)[1]]))
  const imports = facts.imports.filter(({ local }) => local === group.name)
  const ours = imports.filter((each) => map.resolveImport(path, each).definitions.some(group.has))
  const exportsIt = exportsGroup(map, path, group)
  const exports = exportsIt ? facts.exports.filter(({ name }) => name === group.name) : []
  return {
    definitions: byOffset(facts.definitions, (definition) => [definition, definition]),
    uses: byOffset(facts.uses, (use) => [use, use]),
    targets: byOffset(map.edgesFrom(path), ({ use, to }) => [use, to]),
    candidates: byOffset(map.ambiguousIn(path), ({ use, candidates }) => [use, candidates]),
    bindings: [...ours, ...exports].map((each) => source.offsetOf(each)),
    otherImport: imports.find((each) => !ours.includes(each)),
    exportsIt,
  }
}

/** Whether a JavaScript or TypeScript file offers the group under its name. */
export function exportsGroup(map: CodeMap, path: string, { name, has }: Group): boolean {
  if (map.file(path)?.family !== 'javascript') return false
  return map.resolveImport(path, { source: `./${nameOf(path)}`, name, line: 0, column: 0 }).definitions.some(has)
}

/** Whether a use with no qualifier goes through a local variable of that name, as after `const { name } = lib`. */
export function isThroughLocal({ route, name, qualifier, kind }: Use, { definitions, imports }: FileFacts): boolean {
  if (qualifier !== undefined || kind === 'import') return false
  const [, head = '', index] = /^([@^])(\d+)(?:\.[#=])?$/.exec(route) ?? []
  if (head) return (head === '@' ? definitions[Number(index)]?.name : imports[Number(index)]?.local) !== name
  return route.replace(/\.[#=]$/, '') !== name
}
