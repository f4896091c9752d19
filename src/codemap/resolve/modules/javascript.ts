// Node's and TypeScript's ways from an import's path to a file.
import { folderOf, joinPath, memo, nameOf, type Project, stemOf } from '../project.ts'
import { packagesOf } from './packages.ts'
import type { ModuleSystem } from './system.ts'
import { aliasesOf } from './tsconfig.ts'

const TYPED = ['.ts', '.tsx', '.mts', '.cts']
const PLAIN = ['.js', '.jsx', '.mjs', '.cjs']
const OTHER = ['.d.ts', '.json', '.vue', '.svelte', '.node', '.coffee']

export function javascriptModules(project: Project): ModuleSystem {
  const packages = packagesOf(project)
  const aliases = aliasesOf(project, packages)
  const finder = (extensions: string[]): ((path: string) => string | undefined) => {
    const asFile = (path: string): string | undefined => {
      // TypeScript is imported under the name of its output.
      const [, bare, kind] = /^(.*?)(?:\.d)?\.([cm]?)[jt]sx?$/.exec(path) ?? []
      const sources = bare ? [`${bare}.${kind}ts`, `${bare}.tsx`] : []
      const typedFirst = extensions[0] === '.ts' ? [...sources, path] : [path, ...sources]
      const candidates = [
        ...typedFirst,
        ...extensions.map((end) => path + end),
        ...(bare ? [`${bare}.d.${kind}ts`] : []),
      ]
      return candidates.find((candidate) => project.blobs.has(candidate))
    }
    const asFolder = (path: string): string | undefined => asFile(joinPath(path, 'index'))
    return memo((path: string) => {
      const folder = path.replace(/\/$/, '')
      const entries = (): string[] => packages.entries(folder, '.')
      const file = path.endsWith('/') ? undefined : asFile(path)
      return file ?? firstOf(entries(), (entry) => asFile(entry) ?? asFolder(entry)) ?? asFolder(folder)
    })
  }
  const [fromTyped, fromPlain] = [finder([...TYPED, ...PLAIN, ...OTHER]), finder([...PLAIN, ...TYPED, ...OTHER])]
  return {
    locate(written, { path, language }) {
      const find = language === 'javascript' ? fromPlain : fromTyped
      const source = written.replace(/\?.*/, '')
      if (/^\.\.?(?:\/|$)/.test(source)) {
        const target = joinPath(folderOf(path), source)
        const file = find(/(?:^|\/)\.{0,2}$/.test(source) ? `${target}/` : target)
        return file ? { files: [file] } : target.startsWith('..') ? undefined : 'absent'
      }
      const file = firstOf(aliases.targets(source, path), find) ?? firstOf(packages.targets(source, path), find)
      return file ? { files: [file] } : undefined
    },
    wordsFor(path) {
      const stem = stemOf(path)
      const named = [...packages.names(), ...aliases.names(path)].filter(({ source, from }) =>
        leadsTo(this, source, from, path),
      )
      const isEntry = stem === 'index' || named.length > 0
      return [stem, ...(isEntry ? [nameOf(folderOf(path)), '.'] : []), ...named.map(({ source }) => nameOf(source))]
    },
  }
}

function leadsTo(system: ModuleSystem, source: string, from: string, path: string): boolean {
  const module = system.locate(source, { path: from, language: 'typescript' })
  return typeof module === 'object' && module.files[0] === path
}

function firstOf(paths: string[], find: (path: string) => string | undefined): string | undefined {
  for (const path of paths) {
    const file = find(path)
    if (file) return file
  }
  return undefined
}
