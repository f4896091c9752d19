import { folderOf, groupBy, joinPath, memo, nameOf, once, type Project, pathsNamed } from '../project.ts'
import type { ModuleSystem } from './system.ts'

const isTest = (path: string): boolean => path.endsWith('_test.go')

export function goModules(project: Project): ModuleSystem {
  const byFolder = once(() =>
    groupBy(project.blobs.keys(), (path) => (path.endsWith('.go') ? folderOf(path) : undefined)),
  )
  const filesIn = memo(
    (folder: string) =>
      byFolder()
        .get(folder)
        ?.filter((path) => !isTest(path)) ?? [],
  )
  // The longest name first, since one module may lie inside another.
  const modules = once(() =>
    pathsNamed(project, 'go.mod')
      .map((path) => ({
        name: /^\s*module\s+"?([^\s"]+)/m.exec(project.read(path) ?? '')?.[1] ?? '',
        folder: folderOf(path),
      }))
      .sort((a, b) => b.name.length - a.name.length || a.folder.length - b.folder.length),
  )
  return {
    locate(source) {
      const module = modules().find(({ name }) => `${source}/`.startsWith(`${name}/`))
      const files = module && filesIn(joinPath(module.folder, source.slice(module.name.length)))
      return files && (files.length > 0 ? { files } : 'absent')
    },
    surroundings: ({ path, namespace }) => [
      { files: isTest(path) ? (byFolder().get(folderOf(path)) ?? []) : filesIn(folderOf(path)), namespace },
    ],
    neighbours: (path) => byFolder().get(folderOf(path)) ?? [],
    wordsFor: (path) => [nameOf(modules().find(({ folder }) => folder === folderOf(path))?.name ?? folderOf(path))],
    detached: 'package',
    structural: true,
  }
}
