// What a bare name means in a file, and what a module offers to others.
import { type Definition, type FileFacts, type Import, isType } from '../facts.ts'
import type { Module } from './modules/system.ts'
import type { Resolver } from './resolver.ts'
import { isDetached, scopeKey, tablesOf } from './tables.ts'
import { EXTERNAL, named, UNKNOWN, type Value, withEvidence } from './value.ts'

type ModuleValue = Value & { is: 'module' }

/** Looks outwards from a definition: its types, its file, its package, and what is imported whole. */
export function lookUp(
  resolver: Resolver,
  name: string,
  file: FileFacts,
  within?: Definition,
  asType = false,
): Value | undefined {
  return resolver.remember(within ?? file, `${asType} ${name}`, () => {
    const system = resolver.system(file.family)
    // In `Logger Logger`, the type is not the field.
    const fits = (value?: Value): Value | undefined =>
      asType &&
      system.implicitSelf &&
      value?.is === 'named' &&
      !value.definitions.some((each) => isType(each) || each.kind === 'constant')
        ? undefined
        : value
    for (let outer = within; outer; outer = file.definitions[outer.parent ?? -1]) {
      const found = fits(seenFrom(resolver, name, file, outer))
      if (found) return found
    }
    let found = fits(declaredIn(resolver, name, file, undefined))
    for (const module of system.surroundings?.(file, within) ?? []) {
      found ??= fits(
        withEvidence(
          definedIn(resolver, module, name, file),
          module.namespace === undefined && system.links ? 'import' : 'same-package',
        ),
      )
    }
    found ??= fits(throughWildcards(resolver, name, file, undefined, false))
    return found ?? asValue(system.root?.(name, file), file)
  })
}

function seenFrom(resolver: Resolver, name: string, file: FileFacts, outer: Definition): Value | undefined {
  if (outer.kind === 'module') {
    if (name === 'self' && file.family === 'rust') return named([outer], 'same-file')
    if (name === 'super' && file.family === 'rust') return enclosingModule(file, outer)
    return declaredIn(resolver, name, file, outer.index) ?? throughWildcards(resolver, name, file, outer.index, false)
  }
  if (!isType(outer) && !isDetached(outer, file)) return throughWildcards(resolver, name, file, outer.index, false)
  if (!resolver.system(file.family).implicitSelf) return throughWildcards(resolver, name, file, outer.index, false)
  const owner = isType(outer)
    ? undefined
    : lookUp(resolver, outer.owner ?? '', file, file.definitions[outer.parent ?? -1], true)
  const member = resolver.memberOf(owner?.is === 'named' ? owner.definitions : [outer], name, 'receiver-type')
  return member?.is === 'named' && member.definitions[0]?.kind !== 'constructor'
    ? member
    : declaredImport(resolver, name, file, outer.index)
}

function enclosingModule(file: FileFacts, { parent }: Definition): Value | undefined {
  const outer = file.definitions[parent ?? -1]
  return outer ? named([outer], 'same-file') : asValue({ files: [file.path] }, file)
}

/** What a file, or a type or module in it, declares or imports by name. */
export function declaredIn(
  resolver: Resolver,
  name: string,
  file: FileFacts,
  holder: number | undefined,
): Value | undefined {
  return (
    named(tablesOf(file).declared.get(scopeKey(holder, name)), 'same-file') ??
    declaredImport(resolver, name, file, holder)
  )
}

function declaredImport(
  resolver: Resolver,
  name: string,
  file: FileFacts,
  holder: number | undefined,
): Value | undefined {
  const imports = tablesOf(file).imported.get(scopeKey(holder, name))
  const values = imports?.map((each) => importedValue(resolver, file, each) ?? UNKNOWN)
  return values?.find(({ is }) => is === 'named') ?? values?.find(({ is }) => is === 'module') ?? values?.[0]
}

export function throughWildcards(
  resolver: Resolver,
  name: string,
  file: FileFacts,
  holder: number | undefined,
  reexports: boolean,
): Value | undefined {
  for (const imported of tablesOf(file).wildcards.get(scopeKey(holder, '*')) ?? []) {
    if (file.family === 'javascript' && !reexports) break
    const source = sourceOf(resolver, file, imported)
    const found =
      source.is === 'module'
        ? offeredBy(resolver, source, name)
        : source.is === 'named' && resolver.memberOf(source.definitions, name, 'import')
    if (found && found.is !== 'unknown' && (source.is === 'module' || found.is !== 'external'))
      return withEvidence(found, 'import')
  }
  return undefined
}

/** The module, or in some languages the type, that an import takes from. */
export function sourceOf(resolver: Resolver, file: FileFacts, imported: Import): Value {
  const system = resolver.system(file.family)
  const locate = (): Value | undefined => {
    const [head = '', ...names] = system.separator ? imported.source.split(system.separator) : [imported.source]
    const module = system.locate(head, file)
    const start = (): Value | undefined =>
      module === 'absent'
        ? UNKNOWN
        : (asValue(module, file) ??
          (file.family === 'rust' ? lookUp(resolver, head, file, file.definitions[imported.within ?? -1]) : undefined))
    // In Rust a module and a function may share a name, and a path goes through the module.
    const submodule = (value: Value, name: string): Value | undefined =>
      file.family === 'rust' && value.is === 'module' ? asValue(system.child?.(value.module, name), file) : undefined
    const first = submodule(asValue(system.root?.('self', file), file) ?? EXTERNAL, head === 'super' ? '' : head)
    return names.reduce(
      (value, name) => submodule(value, name) ?? resolver.step(value, name),
      first ?? start() ?? EXTERNAL,
    )
  }
  return resolver.remember(imported, 'source', locate) ?? UNKNOWN
}

/** What an import brings. Undefined when its module is here and has no such name. */
export function importedValue(resolver: Resolver, file: FileFacts, imported: Import): Value | undefined {
  return resolver.remember(imported, 'value', () => {
    const { name } = imported
    const source = sourceOf(resolver, file, imported)
    if (name === undefined) return withEvidence(source, 'import')
    if (source.is !== 'module') return withEvidence(resolver.step(source, name), 'import')
    // `from . import x` in a package's own __init__ means the submodule.
    const own =
      source.module.files[0] === file.path && asValue(resolver.system(file.family).child?.(source.module, name), file)
    return withEvidence(own || moduleMember(resolver, source, name), 'import')
  })
}

export function moduleMember(resolver: Resolver, value: ModuleValue, name: string): Value | undefined {
  const child = (): Module | undefined => resolver.system(value.family).child?.(value.module, name)
  return withEvidence(offeredBy(resolver, value, name), 'qualifier') ?? asValue(child(), value)
}

/** The value of `module.exports`. */
export const exportedWhole = (resolver: Resolver, { module }: ModuleValue): Value | undefined =>
  exportedBy(resolver, resolver.project.facts(module.files[0] ?? ''), '=')

function offeredBy(resolver: Resolver, value: ModuleValue, name: string): Value | undefined {
  const { module, family } = value
  const file = module.files.length === 1 ? resolver.project.facts(module.files[0] as string) : undefined
  if (family === 'javascript') return file ? offeredByScript(resolver, value, file, name) : EXTERNAL
  if (!file || !resolver.system(family).passesImportsOn) return definedIn(resolver, module, name, value)
  return resolver.remember(
    file,
    `offers ${name}`,
    () => declaredIn(resolver, name, file, undefined) ?? throughWildcards(resolver, name, file, undefined, true),
  )
}

function offeredByScript(resolver: Resolver, value: ModuleValue, file: FileFacts, name: string): Value | undefined {
  return resolver.remember(file, `offers ${name}`, () => {
    const own = exportedBy(resolver, file, name)
    if (own) return own
    const whole = exportedWhole(resolver, value)
    if (name === 'default') return whole ?? (file.commonJs ? value : undefined)
    const member = whole && resolver.step(whole, name)
    return member && member.is !== 'unknown' ? member : throughWildcards(resolver, name, file, undefined, true)
  })
}

function exportedBy(resolver: Resolver, file: FileFacts | undefined, name: string): Value | undefined {
  const exported = file && tablesOf(file).exported.get(name)?.at(-1)
  return exported && file && resolver.remember(exported, 'value', () => resolver.follow(exported.route, file))
}

/** The top-level definitions of a package or a namespace. */
function definedIn(
  resolver: Resolver,
  { files, namespace }: Module,
  name: string,
  { family }: Pick<FileFacts, 'family'>,
): Value | undefined {
  const { project } = resolver
  const { homes, links } = resolver.system(family)
  // In C++ a namespace may be named from inside those around it.
  const isInside = (own = ''): boolean =>
    namespace === undefined || own === namespace || (links === true && `.${own}`.endsWith(`.${namespace}`))
  const paths = namespace !== undefined && files.length === 0 ? (homes ?? project.defining)(name) : files
  const definitions = paths.flatMap((path) => {
    const file = project.facts(path)
    return (file?.family === family && tablesOf(file).declared.get(scopeKey(undefined, name))) || []
  })
  return named(
    definitions.filter((each) => isInside(each.namespace)),
    'qualifier',
  )
}

const asValue = (module: Module | undefined, { family }: Pick<FileFacts, 'family'>): Value | undefined =>
  module && { is: 'module', module, family }
