// The map's answers. Each one resolves only the uses that could matter to it.
import type { AmbiguousCall, CodeMap, Edge, Site } from './code-map.ts'
import { type Definition, type FileFacts, type Import, isCall, type Use } from './facts.ts'
import { candidateUses, importersOf, usesNamed } from './mentions.ts'
import { exportsOf, resolveImport } from './resolve/imports.ts'
import { overriddenBy } from './resolve/overrides.ts'
import { memo, type Project } from './resolve/project.ts'
import { Resolver } from './resolve/resolver.ts'
import { sourceOf } from './resolve/scopes.ts'
import { definedAnywhere } from './resolve/tables.ts'
import { targetsOf } from './resolve/targets.ts'
import { withoutSkipped } from './skip.ts'

export type Queries = Omit<CodeMap, 'paths' | 'skipped' | 'names' | 'linesIn'>

export function queriesOver(project: Project, ignoreSkip: boolean): Queries {
  // The resolver sees skipped code, so that a name in it is neither missing nor taken for another.
  const resolver = new Resolver(project)
  const isShown = (definition?: Definition): boolean =>
    ignoreSkip || !definition || !(definition.skip || resolver.fileOf(definition).skip)
  const open = (path: string): FileFacts | undefined => {
    const file = project.facts(path)
    return file?.skip && !ignoreSkip ? undefined : file
  }
  const resolved = memo((file: FileFacts) => memo((use: Use) => targetsOf(resolver, file, use)))
  const siteOf = ({ path, definitions }: FileFacts, use: Use): Site => ({
    path,
    use,
    from: definitions[use.within ?? -1],
  })
  const isLive = (file: FileFacts, use: Use): boolean =>
    ignoreSkip || !(file.skip || file.definitions[use.within ?? -1]?.skip)
  const edgesOf = (file: FileFacts, use: Use): Edge[] => {
    if (!isLive(file, use)) return []
    const { definitions, evidence } = resolved(file)(use)
    return definitions.filter(isShown).map((to) => ({ ...siteOf(file, use), to, evidence }))
  }
  const named = memo((name: string): Definition[] => definedAnywhere(project, name).filter(isShown))
  const isMember = (each: Definition): boolean =>
    Boolean(each.parameters && (each.owner || each.local || each.exported))
  const members = memo((name: string) => named(name).filter(isMember))
  const ambiguityOf = (file: FileFacts, use: Use): AmbiguousCall[] => {
    if (!isCall(use) || !isLive(file, use)) return []
    const { tied, open } = resolved(file)(use)
    const candidates =
      tied?.filter(isShown) ??
      (open ? members(use.name).filter((each) => resolver.fileOf(each).family === file.family) : [])
    return candidates.length > 0 ? [{ ...siteOf(file, use), candidates }] : []
  }
  const own = (definition: Definition): Definition | undefined => byId(definition.path)?.get(definition.id)
  const byId = memo((path: string) => new Map(project.facts(path)?.definitions.map((each) => [each.id, each])))
  const usesOf = memo((definition: Definition) =>
    candidateUses(resolver, definition, (file, use) => resolved(file)(use).definitions),
  )
  const forEachUse = <Answer>(
    definition: Definition,
    answer: (file: FileFacts, use: Use, target: Definition) => Answer[],
  ): Answer[] => {
    const target = own(definition)
    return target ? usesOf(target).flatMap(([file, use]) => answer(file, use, target)) : []
  }
  const inFile = <Answer>(path: string, answer: (file: FileFacts, use: Use) => Answer[]): Answer[] => {
    const file = open(path)
    return file?.uses.flatMap((use) => answer(file, use)) ?? []
  }
  const references = (definition: Definition): Edge[] =>
    forEachUse(definition, (file, use, target) => edgesOf(file, use).filter(({ to }) => to === target))
  const dependencies = memo((path: string): string[] => {
    const file = open(path)
    if (!file) return []
    const imported = file.imports.flatMap((each) => resolveImport(resolver, file, each).files)
    const unimported = resolver.system(file.family).surroundings ? inFile(path, edgesOf).map(({ to }) => to.path) : []
    return [...new Set([...imported, ...unimported])].filter((other) => other !== path).sort()
  })
  // Narrower than `dependencies`, which reads every file that `other` imports and resolves its every use.
  const dependsOn = (other: string, path: string): boolean => {
    const [file, target] = [open(other), project.facts(path)]
    if (!file) return false
    const filesOf = (imported: Import): string[] => {
      const source = sourceOf(resolver, file, imported)
      // Elsewhere the name that is imported may itself be a module.
      const isPlain = source.is === 'module' && (file.family === 'javascript' || file.family === 'go')
      return isPlain ? source.module.files : resolveImport(resolver, file, imported).files
    }
    if (file.imports.some((each) => filesOf(each).includes(path))) return true
    const { surroundings, neighbours } = resolver.system(file.family)
    if (!target || !surroundings || neighbours?.(path).includes(other) === false) return false
    return target.definitions.some(({ name }) =>
      usesNamed(file, name).some((use) => edgesOf(file, use).some(({ to }) => to.path === path)),
    )
  }
  const shown = memo((path: string) => {
    const file = open(path)
    return file && !ignoreSkip ? withoutSkipped(file) : file
  })
  return {
    allPaths: [...project.blobs.keys()],
    file: shown,
    read: project.read,
    blobId: (path) => project.blobs.get(path),
    mentioning: project.mentioning,
    using: project.using,
    definitions(name) {
      const wanted = `.${name.replaceAll('::', '.')}`
      return named(wanted.slice(wanted.lastIndexOf('.') + 1)).filter(({ qualifiedName }) =>
        `.${qualifiedName}`.endsWith(wanted),
      )
    },
    definition(id) {
      // A path, a title and a private name may each hold a `#`.
      const found = [...id.matchAll(/#/g)].map(({ index }) => byId(id.slice(0, index)).get(id)).find(Boolean)
      return isShown(found) ? found : undefined
    },
    overridden: (method) =>
      [own(method) ?? []]
        .flat()
        .flatMap((each) => overriddenBy(resolver, each))
        .filter(isShown),
    references,
    callers: (definition) => references(definition).filter(({ use }) => isCall(use)),
    callees(definition) {
      const index = own(definition)?.index ?? -1
      return inFile(definition.path, (file, use) => (use.within === index && isCall(use) ? edgesOf(file, use) : []))
    },
    possibleCallers: (definition) =>
      forEachUse(definition, (file, use, target) => {
        if (!isCall(use) || !isLive(file, use) || !isShown(target)) return []
        const { tied, open } = resolved(file)(use)
        return (tied?.includes(target) ?? (open && use.name === target.name && isMember(target)))
          ? [siteOf(file, use)]
          : []
      }),
    edgesAt(path, { name, line, column }) {
      // The caller's may be a renumbered copy.
      const file = open(path)
      const use = file && usesNamed(file, name).find((each) => each.line === line && each.column === column)
      return use ? edgesOf(file, use) : []
    },
    edgesFrom: (path) => inFile(path, edgesOf),
    ambiguousIn: (path) => inFile(path, ambiguityOf),
    dependencies,
    dependents: (path) =>
      importersOf(resolver, path, true)
        .filter((other) => dependsOn(other, path))
        .sort(),
    resolveImport(path, imported) {
      const file = project.facts(path)
      return file ? resolveImport(resolver, file, imported) : { status: 'unknown', files: [], definitions: [] }
    },
    exportsOf: (path) => exportsOf(resolver, path),
  }
}
