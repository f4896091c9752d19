// Which files and uses could lead to a definition, found by words so that the rest need not be read.
import type { Definition, FileFacts, Import, Use } from './facts.ts'
import { familyOf } from './languages.ts'
import type { Resolver } from './resolve/resolver.ts'
import { sourceOf } from './resolve/scopes.ts'
import { tablesOf } from './resolve/tables.ts'
import { lastStep, wordsIn } from './words.ts'

type Resolve = (file: FileFacts, use: Use) => Definition[]

/** The uses that bear a definition's name, or a name that an import, an export or a constant gives it. */
export function candidateUses(resolver: Resolver, target: Definition, resolve: Resolve): [FileFacts, Use][] {
  const { project } = resolver
  const home = resolver.fileOf(target)
  const subject = (target.kind === 'constructor' && target.owner) || target.name

  const found = new Map<Use, FileFacts>()
  const searches: [name: string, paths: string[], origin?: string][] = []
  const searched = new Set<string>()
  const search = (name: string, paths: string[], origin?: string): void => {
    const isNew = (path: string): boolean => searched.size < searched.add(`${name} ${path} ${origin}`).size
    searches.push([name, paths.filter(isNew), origin])
  }
  const leadsThere = (file: FileFacts, route: string): boolean =>
    resolve(file, { name: '', kind: target.kind === 'constructor' ? 'new' : 'import', line: 0, column: 0, route }).some(
      (each) => each === target || (target.kind === 'constructor' && each.name === subject),
    )
  // Every CommonJS file says `exports`, and none of them means this one's: it is reached through imports.
  const isNameless = subject === 'exports' && home.commonJs && !home.exports.some(({ name }) => name === subject)
  const isPrivate = (target.local && !target.exported) || target.kind === 'test' || (isNameless && !target.owner)
  search(subject, isPrivate ? [home.path] : [home.path, ...project.using(subject)])
  if (target.kind === 'constructor')
    for (const name of ['super', 'base', 'this', target.name]) search(name, project.using(subject))

  for (const [name, paths, origin] of searches) {
    for (const file of paths.flatMap((path) => project.facts(path) ?? [])) {
      if (file.family !== home.family) continue
      const byIndex = file === home ? usesNamed(file, `@${target.index}`) : []
      for (const use of [...usesNamed(file, name), ...byIndex]) found.set(use, file)
      const alias = (other: string, shared: boolean): void =>
        search(other, shared && other !== name ? project.using(other) : [file.path])
      // Finding an import's file is cheap. Finding what it brings means reading that file.
      const takesWhole = (imported: Import): boolean => {
        const source = name === WHOLE ? sourceOf(resolver, file, imported) : undefined
        return source !== undefined && (!origin || source.is !== 'module' || source.module.files.includes(origin))
      }
      const bears = (route = ''): boolean => mayBear(file, route, name, takesWhole)
      for (const [at, imported] of file.imports.entries()) {
        const { name: taken, local } = imported
        const mayBeIt = local && local !== name && (name === WHOLE ? takesWhole(imported) : taken === name)
        if (mayBeIt && leadsThere(file, `^${at}`)) alias(local, resolver.system(file.family).passesImportsOn ?? false)
      }
      for (const each of file.definitions) {
        const derives = target.kind === 'constructor' && each.bases?.some((base) => bears(base.slice(0, -2)))
        const isAlias = !each.parameters && bears(each.value)
        if (each.name !== name && (derives || isAlias) && leadsThere(file, `@${each.index}`))
          alias(each.name, !each.local || each.exported)
      }
      for (const { name: exported, route } of file.exports) {
        if ((exported === name && name !== WHOLE) || !bears(route) || !leadsThere(file, route)) continue
        if (exported === 'default' || exported === '=') search(WHOLE, importersOf(resolver, file.path), file.path)
        else alias(exported, true)
      }
    }
  }
  return [...found].map(([use, file]) => [file, use])
}

/** Whether a route ends in the name, or is a definition or import that goes by it. */
function mayBear(
  { definitions, imports }: FileFacts,
  route: string,
  name: string,
  takesWhole: (imported: Import) => boolean,
): boolean {
  if (route === name || (route.endsWith(name) && route.at(-name.length - 1) === '.')) return true
  if (route[0] === '@') return definitions[Number(route.slice(1))]?.name === name
  const imported = route[0] === '^' ? imports[Number(route.slice(1))] : undefined
  return (
    imported !== undefined &&
    (name === WHOLE ? takesWhole(imported) : imported.name === name || imported.local === name)
  )
}

const usesByName = new WeakMap<FileFacts, Map<string, Use[]>>()

/** The uses that are written with a name, or end in it once their locals are replaced. */
export function usesNamed(file: FileFacts, name: string): Use[] {
  let index = usesByName.get(file)
  if (!index) {
    index = new Map()
    for (const use of file.uses) {
      const last = lastStep(use)
      for (const key of last === use.name ? [last] : [last, use.name])
        if (!index.get(key)?.push(use)) index.set(key, [use])
    }
    usesByName.set(file, index)
  }
  return index.get(name) ?? []
}

/** Stands for the name of a default export, which each importer chooses. */
const WHOLE = 'default'

/** With this many files to read, a search for a second word of the name pays. */
const WORTH_NARROWING = 20

/** The files that may import this one or, with `unimported`, use its definitions without an import. */
export function importersOf(resolver: Resolver, path: string, unimported = false): string[] {
  const { project } = resolver
  const family = familyOf(path)
  const system = resolver.system(family ?? 'javascript')
  const byPath = system.wordsFor(path).flatMap((text) => {
    const [longest = text, next] = wordsIn(text).sort((a, b) => b.length - a.length)
    const paths = longest ? project.using(longest) : []
    if (!next || paths.length < WORTH_NARROWING) return paths
    const withNext = new Set(project.using(next))
    return paths.filter((each) => withNext.has(each))
  })
  const file = unimported && system.surroundings && project.facts(path)
  const byName = file
    ? (system.neighbours?.(path) ?? [...tablesOf(file).byName.keys()].flatMap((name) => project.using(name)))
    : []
  return [...new Set([...byPath, ...byName])].filter(
    (other) => other !== path && (!family || familyOf(other) === family),
  )
}
