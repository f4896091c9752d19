// What the repository says about a request.
import { basename, join, posix } from 'node:path'
import { readText } from '../../../files.ts'
import type { Repo } from '../../../git/repo.ts'
import { git, splitNul, tryGit } from '../../../git/run.ts'
import { categorise } from '../../../review/categories.ts'

export interface Project {
  /** Languages and frameworks. */
  stack: string[]
  /** The sides that it has. */
  sides: ('frontend' | 'backend')[]
  /** The files that the request names, and those in the folders that it names. */
  named: string[]
  /** The source files that mention a name from the request. */
  mentioning: string[]
}

const MANIFESTS: Record<string, string> = {
  'package.json': 'Node',
  'tsconfig.json': 'TypeScript',
  'pyproject.toml': 'Python',
  'requirements.txt': 'Python',
  'go.mod': 'Go',
  'Cargo.toml': 'Rust',
  'pom.xml': 'Java',
  'build.gradle': 'Java',
  'build.gradle.kts': 'Kotlin',
  Gemfile: 'Ruby',
  'composer.json': 'PHP',
  'CMakeLists.txt': 'C/C++',
}
const FRAMEWORKS = {
  frontend: /["'](react|react-native|vue|svelte|next|nuxt|solid-js|preact|astro|@angular\/core)["']/g,
  backend:
    /\b(express|fastify|koa|hono|nestjs|prisma|django|flask|fastapi|rails|laravel|spring-boot|gin-gonic|axum|actix-web)\b/gi,
}
const MOST_MANIFESTS = 20
const MOST_NAMES = 5
const IDENTIFIER = /`([\w$]{4,})(?:\(\))?`|\b([a-zA-Z][a-z\d]+(?:[A-Z][a-z\d]+|_[a-z\d]+)+)\b|\b(\w{4,})\(\)/g

export const trackedFiles = (repo: Repo): string[] => splitNul(git(repo, ['ls-files', '-z']))

export function readProject(repo: Repo, request: string): Project {
  const files = trackedFiles(repo)
  const manifests = files
    .filter((path) => Object.hasOwn(MANIFESTS, basename(path)) && path.split('/').length <= 3)
    .filter((path) => !['test', 'generated'].includes(categorise(path)))
    .slice(0, MOST_MANIFESTS)
  const text = manifests.map((path) => readText(join(repo.root, path))).join('\n')
  const used = (pattern: RegExp): string[] => Array.from(text.matchAll(pattern), ([, name = '']) => name.toLowerCase())
  const [frontend, backend] = [used(FRAMEWORKS.frontend), used(FRAMEWORKS.backend)]
  return {
    stack: [...new Set([...manifests.flatMap((path) => MANIFESTS[basename(path)] ?? []), ...frontend, ...backend])],
    sides: [...(frontend.length > 0 ? ['frontend' as const] : []), ...(backend.length > 0 ? ['backend' as const] : [])],
    named: filesNamed(files, pathsIn(request)),
    mentioning: filesMentioning(repo, request),
  }
}

/** The words of a text that look like a file or folder. */
export const pathsIn = (text: string): string[] =>
  [...new Set(text.match(/[\w@.*/-]+/g))]
    .map((word) => word.replace(/^(@|\.\/)|\.{1,3}$/g, ''))
    .filter((word) => /\w\/|\w\.[a-z]\w*$|^(readme|dockerfile|makefile)$/i.test(word))

function filesNamed(files: string[], words: string[]): string[] {
  const wanted = new Set(words.map((word) => word.toLowerCase().replace(/\/\**$/, '')))
  if (wanted.size === 0) return []
  const isInFolder = (path: string): boolean => path !== '.' && (wanted.has(path) || isInFolder(posix.dirname(path)))
  const endsSo = (path: string): boolean =>
    wanted.has(path) || (path.includes('/') && endsSo(path.slice(path.indexOf('/') + 1)))
  return files.filter((file) => {
    const path = file.toLowerCase()
    return endsSo(path) || isInFolder(path) || wanted.has(path.replace(/\.\w+$/, ''))
  })
}

function filesMentioning(repo: Repo, request: string): string[] {
  const names = [...new Set(Array.from(request.matchAll(IDENTIFIER), (match) => match.slice(1).join('')))]
  if (names.length === 0) return []
  const patterns = names.slice(0, MOST_NAMES).flatMap((name) => ['-e', name])
  const found = splitNul(tryGit(repo, ['grep', '-lzIwF', ...patterns]) ?? '')
  return found.filter((path) => categorise(path) === 'code')
}
