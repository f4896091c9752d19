import { demand, type Neighbours, type Package } from '../package.ts'
import { type DependencyLists, declaredIn, sourceAt, splitSpecifier } from './node.ts'

interface Installed extends DependencyLists {
  name?: string
  version?: string
  resolved?: string
  link?: boolean
}

interface Nested {
  version?: string
  resolved?: string
  dependencies?: Record<string, Nested>
}

const MODULES = 'node_modules/'

export function readNpm(text: string, neighbours: Neighbours): Package[] {
  const lock: Nested & { lockfileVersion?: number; packages?: Record<string, Installed> } = JSON.parse(text)
  demand(lock.lockfileVersion ?? lock.dependencies, 'it has no lockfileVersion')
  demand((lock.lockfileVersion ?? 1) <= 3, `lockfileVersion ${lock.lockfileVersion} is not supported`)
  if (lock.packages) return fromFolders(lock.packages)
  const [manifest = '{}'] = neighbours.read(['package.json'])
  return fromNesting(lock, new Set(declaredIn(JSON.parse(manifest)).map(([name]) => name)))
}

/** Versions 2 and 3 list each folder, the project's own among them. */
function fromFolders(folders: Record<string, Installed>): Package[] {
  const entries = Object.entries(folders)
  const nearest = (from: string, name: string): string | undefined => {
    const steps = from ? from.split('/') : []
    const candidates = steps.map((_, up) => `${steps.slice(0, steps.length - up).join('/')}/${MODULES}${name}`)
    return [...candidates, MODULES + name].find((folder) => folder in folders)
  }
  const direct = new Set(
    entries.flatMap(([folder, entry]) =>
      folder.includes(MODULES) ? [] : declaredIn(entry).map(([name]) => nearest(folder, name)),
    ),
  )
  return entries
    .filter(([folder]) => folder.includes(MODULES))
    .map(([folder, { name, version = '', resolved, link }]) => ({
      name: name ?? folder.slice(folder.lastIndexOf(MODULES) + MODULES.length),
      version,
      direct: direct.has(folder),
      ...(link ? { origin: resolved?.startsWith('..') ? 'path' : 'workspace' } : sourceAt(resolved)),
    }))
}

/** Version 1 writes an alias, a path or a repository where the version belongs. */
function fromNesting({ dependencies = {} }: Nested, declared?: Set<string>): Package[] {
  return Object.entries(dependencies).flatMap(([key, entry]) => {
    const { version: written = '', resolved } = entry
    const [name, version] = written.startsWith('npm:') ? splitSpecifier(written.slice(4)) : [key, written]
    const source = version.includes(':') ? { version: '', ...sourceAt(version) } : { version, ...sourceAt(resolved) }
    return [{ name, direct: declared?.has(key) ?? false, ...source }, ...fromNesting(entry)]
  })
}
