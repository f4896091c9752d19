// `paths` and `baseUrl` from the tsconfig.json or jsconfig.json nearest to a file.
import { folderOf, foldersAround, joinPath, memo, type Project } from '../project.ts'
import { type Json, matchPatterns, type Named, objectOf, type Packages, readJson, strings } from './packages.ts'

export interface Aliases {
  targets(source: string, from: string): string[]
  /** The fixed aliases of the configurations around a file. */
  names(path: string): Named[]
}

interface Options {
  baseUrl?: string
  paths?: Json
  /** The folder of the file that set `paths`. */
  pathsFrom?: string
}

const MAX_EXTENDS = 10

export function aliasesOf(project: Project, packages: Packages): Aliases {
  const exists = (path: string): boolean => project.blobs.has(path)
  const read = (path: string, depth: number): Options => {
    const folder = folderOf(path)
    const { extends: bases, references, compilerOptions } = readJson(project, path)
    const { baseUrl, paths } = objectOf(compilerOptions)
    // A root that only lists `references` leaves its options to them, as Vite's templates do.
    const others = [...(compilerOptions ? [] : strings(references).map((each) => `./${each}`)), ...strings(bases)]
    const inherited = (depth < MAX_EXTENDS ? others.slice(0, 4) : []).flatMap((other) => {
      const targets = other.startsWith('.') ? [joinPath(folder, other)] : packages.targets(other, path)
      const file = targets.flatMap((each) => [each, `${each}.json`, joinPath(each, 'tsconfig.json')]).find(exists)
      return file && file !== path ? read(file, depth + (others.length > 1 ? 3 : 1)) : []
    })
    return Object.assign(
      {},
      ...inherited,
      typeof baseUrl === 'string' && { baseUrl: joinPath(folder, baseUrl) },
      paths && { paths: objectOf(paths), pathsFrom: folder },
    )
  }
  const optionsIn = memo((folder: string): Options => {
    const file = ['tsconfig.json', 'jsconfig.json', 'tsconfig.base.json']
      .map((name) => joinPath(folder, name))
      .find(exists)
    if (file) return read(file, 0)
    return folder === '' ? {} : optionsIn(folderOf(folder))
  })
  return {
    targets(source, from) {
      const { baseUrl, paths = {}, pathsFrom = '' } = optionsIn(folderOf(from))
      const aliased = matchPatterns(paths, source).map((target) => joinPath(baseUrl ?? pathsFrom, target))
      return baseUrl === undefined ? aliased : [...aliased, joinPath(baseUrl, source)]
    },
    names: (path) =>
      foldersAround(path).flatMap((folder) =>
        Object.keys(optionsIn(folder).paths ?? {}).map((source) => ({
          source,
          from: joinPath(folder, 'tsconfig.json'),
        })),
      ),
  }
}
