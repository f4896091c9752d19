// Where the new name would meet one that is there already.
import type { CodeMap } from '../../../codemap/code-map.ts'
import { type Definition, type FileFacts, isType } from '../../../codemap/facts.ts'
import { folderOf } from '../../../codemap/resolve/project.ts'
import { CcgError } from '../../../errors.ts'
import type { Source } from '../source.ts'
import { type Group, ownersOf } from './group.ts'
import { exportsGroup } from './meanings.ts'
import { holds, type Occurrence, scopesAround } from './occurrences.ts'

const collision = (name: string, place: string): CcgError =>
  new CcgError('blocked', `Nothing was staged: ${name} is taken, ${place}.`, 'Choose another name.')

/** Throws if a scope, a family of types or a module's exports would hold the name twice. */
export function refuseTaken(map: CodeMap, group: Group, name: string): void {
  const rival = map.definitions(name).find((other) => group.definitions.some((each) => areRivals(map, each, other)))
  if (rival) throw collision(name, `by ${rival.qualifiedName} at ${rival.path}:${rival.line}`)
  if (group.isMember || map.mentioning(name).length === 0) return

  const passers = new Set(group.definitions.map(({ path }) => path))
  for (const path of passers) {
    const { names } = map.exportsOf(path)
    const isScript = map.file(path)?.family === 'javascript'
    if (isScript ? !exportsGroup(map, path, group) : !names.includes(group.name)) continue
    if (names.includes(name)) throw collision(name, `among the names that ${path} offers`)
    for (const other of map.dependents(path)) passers.add(other)
  }
}

/**
 * Throws if the name is declared or used where it could hide a renamed word, or be hidden by one.
 * `renamed` and `rivals` are the bare occurrences of the old and the new name.
 */
export function refuseHiding(
  facts: FileFacts,
  source: Source,
  { target }: Group,
  renamed: Occurrence[],
  rivals: Occurrence[],
): void {
  const members = new Set(facts.definitions.filter(({ owner }) => owner).map((each) => source.offsetOf(each)))
  const outward = new Set(facts.uses.filter(({ route, name }) => route === name).map((use) => source.offsetOf(use)))
  const words = renamed.filter(({ offset }) => !members.has(offset))
  const rival = rivals.find(({ node, offset }) => {
    const [scope] = scopesAround(node)
    if (members.has(offset)) return false
    if (!scope || (outward.has(offset) && !target.local)) return words.length > 0
    return words.some((word) => holds(scope, word.offset) || (target.local && isAround(word, offset)))
  })
  if (rival) throw collision(rival.node.text, `at ${source.path}:${source.lineAt(rival.offset)}`)
}

const isAround = ({ node }: Occurrence, offset: number): boolean =>
  scopesAround(node)
    .slice(0, 1)
    .some((scope) => holds(scope, offset))

function areRivals(map: CodeMap, one: Definition, other: Definition): boolean {
  const family = map.file(one.path)?.family
  if (family !== map.file(other.path)?.family) return false
  if (one.path === other.path && one.parent === other.parent && one.owner === other.owner) return true
  if (one.owner && other.owner) {
    const [ours, theirs] = [ownersOf(map, one), ownersOf(map, other)]
    return ours.some((type) => lineage(map, theirs).has(type)) || theirs.some((type) => lineage(map, ours).has(type))
  }
  if (one.parent !== undefined || other.parent !== undefined || one.owner || other.owner) return false
  if (family === 'go') return folderOf(one.path) === folderOf(other.path)
  const sharesNamespace = family === 'java' || family === 'csharp' || (family === 'c' && one.exported && other.exported)
  return sharesNamespace && one.namespace === other.namespace
}

/** The types with all that they extend. */
function lineage(map: CodeMap, types: Definition[]): Set<Definition> {
  const all = new Set(types)
  for (const { path, bases = [] } of all) {
    const names = bases.flatMap((route) => route.split('.'))
    if (names.length === 0) continue
    for (const { use, to } of map.edgesFrom(path)) if (isType(to) && names.includes(use.name)) all.add(to)
  }
  return all
}
