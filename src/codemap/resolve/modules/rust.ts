// Modules by the usual layout of files: `a.rs` or `a/mod.rs`, under a crate's `lib.rs` or `main.rs`.
import { folderOf, foldersAround, joinPath, memo, nameOf, once, type Project, pathsNamed, stemOf } from '../project.ts'
import type { Module, ModuleSystem } from './system.ts'

const CRATE_ROOT = /(?:^|\/)(?:lib|main|build|(?:bin|tests|examples|benches)\/[^/]+)\.rs$/
const BY_PATH = /^([\w-]+)(?:\.path| *= *\{.*\bpath) *=|^\[.*dependencies\.([\w-]+)\][^[]*^path *=/gm

export function rustModules(project: Project): ModuleSystem {
  const existing = (...paths: string[]): string | undefined => paths.find((path) => project.blobs.has(path))
  const crates = once(
    () => new Map(pathsNamed(project, 'Cargo.toml').flatMap((path) => libraryOf(path, project.read(path) ?? ''))),
  )
  // `src/tests/a.rs` is an ordinary module; `tests/a.rs` beside Cargo.toml is a crate.
  const isRoot = (path: string): boolean =>
    (CRATE_ROOT.test(path) && !/(?:^|\/)src\/(?:.*\/)?(?:(?:tests|examples|benches)\/[^/]+|build\.rs)$/.test(path)) ||
    [...crates().values()].includes(path)
  const moduleOf = (path: string | undefined): Module | undefined =>
    path
      ? { files: [path], folder: isRoot(path) || stemOf(path) === 'mod' ? folderOf(path) : path.slice(0, -3) }
      : undefined
  const parentOf = memo((path: string): string | undefined => {
    if (isRoot(path)) return undefined
    const folder = folderOf(stemOf(path) === 'mod' ? folderOf(path) : path)
    const parent = existing(`${folder}.rs`, ...['mod.rs', 'lib.rs', 'main.rs'].map((name) => joinPath(folder, name)))
    return parent === path ? undefined : parent
  })
  const rootOf = (path: string): string => {
    const parent = parentOf(path)
    return parent ? rootOf(parent) : path
  }
  const child: ModuleSystem['child'] = ({ files: [path = ''], folder = '' }, name) =>
    moduleOf(
      name === 'super' ? parentOf(path) : existing(joinPath(folder, `${name}.rs`), joinPath(folder, name, 'mod.rs')),
    )
  // A fixture that calls itself `std` is not the standard library: a crate is its own, or is depended on by path.
  const linkedIn = memo((folder: string): string[] => {
    const path = joinPath(folder, 'Cargo.toml')
    const manifest = (project.blobs.has(path) && project.read(path)) || ''
    const byPath = [...manifest.matchAll(BY_PATH)].map(([, inline, table]) =>
      (inline ?? table ?? '').replaceAll('-', '_'),
    )
    return [...libraryOf(path, manifest).map(([name]) => name), ...byPath]
  })
  const crate = (name: string, path: string): Module | undefined => {
    if (name === 'crate') return moduleOf(rootOf(path))
    const library = crates().get(name)
    return library && foldersAround(path).some((folder) => linkedIn(folder).includes(name))
      ? moduleOf(existing(library))
      : undefined
  }
  return {
    separator: '::',
    locate(head, { path }) {
      if (head.startsWith('./')) return moduleOf(existing(joinPath(folderOf(path), head))) ?? 'absent'
      return crate(head, path)
    },
    child,
    root: (name, { path }) =>
      name === 'self' ? moduleOf(path) : name === 'super' ? moduleOf(parentOf(path)) : crate(name, path),
    wordsFor: (path) => [
      stemOf(path) === 'mod' ? nameOf(folderOf(path)) : stemOf(path),
      'super',
      ...(isRoot(path) ? ['crate', ...crates().keys()] : []),
    ],
    surroundings: () => [],
    detached: 'anywhere',
    passesImportsOn: true,
  }
}

/** The name and the root file of the library that a Cargo.toml declares. */
function libraryOf(path: string, manifest: string): [string, string][] {
  const tables = manifest.split(/^\s*\[/m)
  const setting = (table: string, key: string): string | undefined =>
    new RegExp(`^\\s*${key}\\s*=\\s*["'](.+?)["']`, 'm').exec(
      tables.find((each) => each.startsWith(`${table}]`)) ?? '',
    )?.[1]
  const name = setting('lib', 'name') ?? setting('package', 'name')
  return name ? [[name.replaceAll('-', '_'), joinPath(folderOf(path), setting('lib', 'path') ?? 'src/lib.rs')]] : []
}
