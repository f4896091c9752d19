import type { ImportTarget, ModuleExports } from '../code-map.ts'
import type { FileFacts, Import } from '../facts.ts'
import type { Resolver } from './resolver.ts'
import { exportedWhole, importedValue, sourceOf } from './scopes.ts'
import { isDetached } from './tables.ts'

export function resolveImport(resolver: Resolver, file: FileFacts, imported: Import): ImportTarget {
  const source = sourceOf(resolver, file, imported)
  const brought = importedValue(resolver, file, imported)
  const value = brought?.is === 'module' ? (exportedWhole(resolver, brought) ?? brought) : brought
  const definitions = value?.is === 'named' ? value.definitions : []
  const holders =
    source.is === 'module'
      ? source.module.files
      : source.is === 'named'
        ? source.definitions.map(({ path }) => path)
        : []
  const inner =
    brought?.is === 'module' ? brought.module.files : holders.length === 0 ? definitions.map(({ path }) => path) : []
  const files = [...new Set([...holders, ...inner])]
  const target = (status: ImportTarget['status']): ImportTarget => ({ status, files, definitions })
  if (source.is === 'unknown') return target(resolver.system(file.family).separator ? 'unknown' : 'no-module')
  if (!files.some((path) => resolver.project.facts(path))) return target('external')
  if (value) return target(value.is === 'unknown' && imported.name && source.is !== 'module' ? 'unknown' : 'found')
  const lacksIt = (path: string): boolean => {
    const { names, complete } = exportsOf(resolver, path)
    return complete && !names.includes(imported.name ?? '')
  }
  return target(holders.length > 0 && holders.every(lacksIt) ? 'missing' : 'unknown')
}

export function exportsOf(resolver: Resolver, path: string, seen = new Set<string>()): ModuleExports {
  const file = resolver.project.facts(path)
  if (!file || seen.has(path)) return { names: [], complete: file !== undefined }
  seen.add(path)
  const parts = [file.family === 'javascript' ? scriptExports(resolver, file, seen) : declaredNames(resolver, file)]
  if (file.family === 'javascript' || resolver.system(file.family).passesImportsOn) {
    for (const imported of file.imports.filter(({ wildcard, within }) => wildcard && within === undefined)) {
      const source = sourceOf(resolver, file, imported)
      const { names, complete } = exportsOf(
        resolver,
        source.is === 'module' ? (source.module.files[0] ?? '') : '',
        seen,
      )
      parts.push({ names: names.filter((name) => name !== 'default'), complete })
    }
  }
  return {
    names: [...new Set(parts.flatMap(({ names }) => names))],
    complete: parts.every(({ complete }) => complete) && !file.openExports && file.errors.length === 0,
  }
}

function declaredNames(resolver: Resolver, file: FileFacts): ModuleExports {
  const declared = file.definitions.filter(
    (each) => each.parent === undefined && !each.local && !isDetached(each, file),
  )
  const imports = resolver.system(file.family).passesImportsOn ? file.imports : []
  const imported = imports.flatMap(({ local, within }) => (within === undefined && local) || [])
  // A macro may declare anything.
  return { names: [...declared.map(({ name }) => name), ...imported], complete: file.family !== 'c' }
}

function scriptExports(resolver: Resolver, file: FileFacts, seen: Set<string>): ModuleExports {
  const names = file.exports.map(({ name }) => name).filter((name) => name !== '=')
  const whole = exportedWhole(resolver, { is: 'module', module: { files: [file.path] }, family: file.family })
  // A file with no export at all may be a script, or export in a way that was not understood.
  if (!whole) return { names, complete: !file.path.endsWith('.d.ts') && (file.exports.length > 0 || !file.commonJs) }
  const object = whole.is === 'named' ? whole.definitions[0] : undefined
  const inner =
    whole.is === 'module'
      ? exportsOf(resolver, whole.module.files[0] ?? '', seen)
      : {
          names: object
            ? resolver
                .fileOf(object)
                .definitions.filter(({ parent, local }) => parent === object.index && !local)
                .map(({ name }) => name)
            : [],
          complete: object?.name === 'exports' && object.kind === 'constant' && object.value === undefined,
        }
  return { names: [...names, ...inner.names], complete: inner.complete }
}
