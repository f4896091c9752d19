// The npm packages that live in the repository, by their package.json.
import { parseJsonc } from '../../../config/jsonc.ts'
import { folderOf, foldersAround, groupBy, joinPath, memo, once, type Project, pathsNamed } from '../project.ts'

export type Json = Record<string, unknown>

/** An import's path, and a file from which it may be written. */
export interface Named {
  source: string
  from: string
}

export interface Packages {
  /** The paths to try for a subpath (`.`, `./x`) of the package in a folder. */
  entries(folder: string, subpath: string): string[]
  /** The paths to try for `name/sub` or `#internal`. */
  targets(source: string, from: string): string[]
  /** Every fixed name that leads into a package. */
  names(): Named[]
}

const OUTPUT = /^(?:\.\/)?(?:dist|build|lib|out)(?:\/(?:esm?|cjs|types|src))?\//

export function packagesOf(project: Project): Packages {
  const manifest = memo((folder: string) => readJson(project, joinPath(folder, 'package.json')))
  const byName = once(() =>
    groupBy(
      pathsNamed(project, 'package.json')
        .map(folderOf)
        .filter((folder) => !folder.includes('node_modules')),
      (folder) => strings(manifest(folder).name)[0],
    ),
  )
  // Built files are seldom committed, so each is also looked for among the sources.
  const inFolder = (folder: string, paths: string[]): string[] =>
    [...paths.map((path) => path.replace(OUTPUT, 'src/')), ...paths].map((path) => joinPath(folder, path))
  const entries = (folder: string, subpath: string): string[] => {
    const { exports, source, module, main, types } = manifest(folder)
    const bySubpath = Object.keys(objectOf(exports))[0]?.startsWith('.') ? objectOf(exports) : { '.': exports }
    const listed = matchPatterns(bySubpath, subpath)
    if (subpath !== '.') return inFolder(folder, [...listed, subpath, `src/${subpath}`])
    const declared = [...strings(source), ...listed, ...strings([module, main, types])]
    const code = declared.toSorted((a, b) => Number(/\.d\.\w+$/.test(a)) - Number(/\.d\.\w+$/.test(b)))
    return inFolder(folder, code.length > 0 ? [...code, 'src/index'] : [])
  }
  return {
    entries,
    targets(source, from) {
      const around = foldersAround(from)
      if (source.startsWith('#')) {
        const home = around.find((folder) => project.blobs.has(joinPath(folder, 'package.json'))) ?? ''
        return inFolder(home, matchPatterns(objectOf(manifest(home).imports), source))
      }
      const [, name = '', rest = ''] = /^((?:@[^/]+\/)?[^/]+)(.*)/.exec(source) ?? []
      const folders = (byName().get(name) ?? []).filter((folder) => around.includes(folder) || isLinked(name, around))
      const folder = folders.find((each) => around.includes(each)) ?? (folders.length === 1 ? folders[0] : undefined)
      return folder === undefined ? [] : [...entries(folder, `.${rest}`), ...(rest ? [] : [`${folder}/`])]
    },
    names: once(() =>
      [...byName()].flatMap(([name, [folder = '']]) => {
        const { exports, imports } = manifest(folder)
        const subpaths = Object.keys(objectOf(exports)).filter((key) => key.startsWith('./'))
        const sources = [name, ...subpaths.map((key) => name + key.slice(1)), ...Object.keys(objectOf(imports))]
        return sources.map((source) => ({ source, from: joinPath(folder, 'package.json') }))
      }),
    ),
  }

  /** A fixture that calls itself `react` is not React: only a workspace or a `file:` dependency links a package. */
  function isLinked(name: string, around: string[]): boolean {
    return around.some((folder) => {
      const { workspaces, dependencies, devDependencies } = manifest(folder)
      const [wanted = ''] = strings([objectOf(dependencies)[name], objectOf(devDependencies)[name]])
      const listed = ['pnpm-workspace.yaml', 'lerna.json', 'rush.json'].some((file) =>
        project.blobs.has(joinPath(folder, file)),
      )
      return workspaces !== undefined || listed || /^(?:workspace|file|link):/.test(wanted)
    })
  }
}

/** A JSON file's top-level object, read as forgivingly as its tools do. Empty when there is none. */
export function readJson(project: Project, path: string): Json {
  try {
    return objectOf(project.blobs.has(path) ? parseJsonc(project.read(path) ?? '') : undefined)
  } catch {
    // Nested too deeply to be anyone's settings.
    return {}
  }
}

/** The targets of the key that fits best, with its `*` filled in. */
export function matchPatterns(patterns: Json, wanted: string): string[] {
  if (Object.hasOwn(patterns, wanted)) return strings(patterns[wanted])
  for (const key of Object.keys(patterns).sort((a, b) => b.indexOf('*') - a.indexOf('*'))) {
    const [head = '', tail] = key.split('*')
    if (tail === undefined || !wanted.startsWith(head) || !wanted.endsWith(tail)) continue
    return strings(patterns[key]).map((target) =>
      target.split('*').join(wanted.slice(head.length, wanted.length - tail.length)),
    )
  }
  return []
}

export const objectOf = (value: unknown): Json => (typeof value === 'object' && value !== null ? (value as Json) : {})

/** Every string in a value, however nested. */
export const strings = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : Object.values(objectOf(value)).flatMap(strings)
