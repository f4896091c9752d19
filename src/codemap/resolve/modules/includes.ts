// C, C++ and Protobuf, where a file sees all that it includes, and Zig, which imports a file by its path.
import { folderOf, groupBy, joinPath, memo, nameOf, once, type Project, stemOf } from '../project.ts'
import type { ModuleSystem } from './system.ts'

export function includedModules(project: Project): ModuleSystem {
  const byName = once(() => groupBy(project.blobs.keys(), nameOf))
  // The build's include paths are not known, so the path must end just one file, or one that is nearer than the rest.
  const find = (source: string, from: string): string | undefined => {
    const beside = joinPath(folderOf(from), source)
    if (project.blobs.has(beside)) return beside
    const ranked = (byName().get(nameOf(source)) ?? [])
      .filter((path) => `/${path}`.endsWith(`/${source}`))
      .map((path) => ({ path, shared: path.split('/').findIndex((part, at) => part !== from.split('/')[at]) }))
      .sort((a, b) => b.shared - a.shared)
    return ranked[0]?.shared === ranked[1]?.shared ? undefined : ranked[0]?.path
  }
  const included = memo(
    (path: string) => project.facts(path)?.imports.flatMap(({ source }) => find(source, path) ?? []) ?? [],
  )
  const visible = memo((path: string): string[] => {
    const files = new Set([path])
    for (const file of files) for (const other of included(file)) files.add(other)
    return [...files]
  })
  return {
    locate(source, { path }) {
      const file = find(source, path)
      return file ? { files: [file] } : undefined
    },
    root: (name, { path }) => ({ files: visible(path), namespace: name }),
    child: ({ files, namespace }, name) => ({ files, namespace: `${namespace}.${name}` }),
    surroundings: ({ path }) => [{ files: visible(path) }],
    wordsFor: (path) => [stemOf(path)],
    implicitSelf: true,
    links: true,
  }
}

export const zigModules = (project: Project): ModuleSystem => ({
  locate(source, { path }) {
    if (source === '.') return { files: [path] }
    if (!source.endsWith('.zig')) return undefined
    const file = joinPath(folderOf(path), source)
    return project.blobs.has(file) ? { files: [file] } : 'absent'
  },
  wordsFor: (path) => [stemOf(path)],
  implicitSelf: true,
  passesImportsOn: true,
})
