import { folderOf, foldersAround, joinPath, memo, nameOf, once, type Project, stemOf } from '../project.ts'
import type { Module, ModuleSystem } from './system.ts'

const MANIFEST = /(?:^|\/)(?:pyproject\.toml|setup\.py|setup\.cfg|manage\.py)$/

export function pythonModules(project: Project): ModuleSystem {
  const has = (path: string): boolean => project.blobs.has(path)
  const folders = once(
    () => new Set([...project.blobs.keys()].filter((path) => path.endsWith('.py')).flatMap(foldersAround)),
  )
  const isPackage = (folder: string): boolean => has(joinPath(folder, '__init__.py'))
  const layouts = (folder: string): string[] => ['', 'src', 'lib', 'python'].map((each) => joinPath(folder, each))
  const projectRoots = once(() =>
    [...project.blobs.keys()]
      .filter((path) => MANIFEST.test(path))
      .map(folderOf)
      .flatMap(layouts),
  )
  const moduleAt = (path: string): Module | undefined => {
    const file = [joinPath(path, '__init__.py'), `${path}.py`, joinPath(path, '__init__.pyi'), `${path}.pyi`].find(has)
    if (file) return { files: [file], folder: stemOf(file) === '__init__' ? path : undefined }
    return folders().has(path) ? { files: [], folder: path } : undefined
  }
  // Python looks beside a script and above a package, never inside one.
  const rootsFor = memo((folder: string) => {
    const around = foldersAround(joinPath(folder, 'x')).filter((each) => each === '' || !isPackage(each))
    return [...new Set([...around, ...around.flatMap(layouts), ...projectRoots()])].filter(
      (root) => root === '' || !isPackage(root),
    )
  })
  return {
    locate(source, { path }) {
      const [, dots = '', dotted = ''] = /^(\.*)(.*)/.exec(source) ?? []
      const inner = dotted.replaceAll('.', '/')
      if (dots) return moduleAt(joinPath(folderOf(path), '../'.repeat(dots.length - 1), inner)) ?? 'absent'
      const roots = rootsFor(folderOf(path))
      const found = roots.flatMap((root) => moduleAt(joinPath(root, inner)) ?? [])
      const [top = ''] = dotted.split('.')
      const module =
        found.find(({ files }) => files.length > 0 && files[0] !== path) ??
        found.find(({ files }) => files.length === 0)
      return module ?? (top !== dotted && roots.some((root) => isPackage(joinPath(root, top))) ? 'absent' : undefined)
    },
    child: ({ folder }, name) => (folder === undefined ? undefined : moduleAt(joinPath(folder, name))),
    wordsFor: (path) => (stemOf(path) === '__init__' ? [nameOf(folderOf(path)), '.'] : [stemOf(path)]),
    passesImportsOn: true,
  }
}
