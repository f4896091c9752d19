import { basename, dirname, join, relative, resolve } from 'node:path'
import manifest from '../../package.json' with { type: 'json' }
import { readText } from '../files.ts'
import type { Repo } from '../git/repo.ts'
import { findDependency, packageRoot } from '../package-root.ts'
import { pathInside, slashed } from '../paths.ts'
import { shellQuote } from '../text.ts'
import { runtimePath, wiringPath } from './layout.ts'

// A repair leaves tracked files alone, whichever way the first install went.
const REPAIR = 'install --local'

/** A command that starts this very package, wherever it came from: a tarball, a git URL or a folder. */
export function packageCommand(quote: (path: string) => string = shellQuote): string {
  const source = npxSource()
  return source ? `npx ${shellQuote(source)}` : `node ${quote(join(packageRoot, manifest.bin.ccg))}`
}

/** A command that installs from the package itself, for when the runtime cannot. */
export function reinstallCommand(repo: Repo): string {
  const recorded = isRuntime(repo) ? readText(wiringPath(repo, 'reinstall'))?.trim() : undefined
  return recorded ?? `${packageCommand((path) => movable(repo, path))} ${REPAIR}`
}

/** How to get a SQLite addon for the Node that is on PATH, and hand it to the hooks. */
export function rebuildAdvice(repo: Repo): string {
  const recorded = isRuntime(repo) ? readText(wiringPath(repo, 'rebuild'))?.trim() : undefined
  if (recorded) return recorded
  const sources = findDependency('better-sqlite3/package.json')
  const reinstall = reinstallCommand(repo)
  if (!sources) {
    return `npm left better-sqlite3 out. Install ccg-hooks again, with optional dependencies and a C++ compiler, then run: ${reinstall}`
  }
  const project = movable(repo, resolve(sources, '../../..'))
  return `Run: npm rebuild better-sqlite3 --ignore-scripts=false --prefix ${project} && ${reinstall}`
}

/** The advice to mend an installation whose runtime may still work. */
export const installAgain = (repo: Repo): string => `Run: ${isRuntime(repo) ? 'git ccg' : packageCommand()} ${REPAIR}`

// A path in the main work tree, as a shell word that still holds after the repository has moved.
const movable = ({ commonDir }: Repo, path: string): string =>
  basename(commonDir) === '.git' && pathInside(dirname(commonDir), path) !== undefined
    ? `"$(git rev-parse --git-common-dir)"/${shellQuote(slashed(relative(commonDir, path)))}`
    : shellQuote(path)

const isRuntime = (repo: Repo): boolean => packageRoot === runtimePath(repo)

// npx unpacks into <cache>/_npx/<hash>/node_modules, and notes in <hash>/package.json what it was asked for.
function npxSource(): string | undefined {
  const project = dirname(dirname(packageRoot))
  if (basename(dirname(project)) !== '_npx') return undefined
  const spec: string | undefined = JSON.parse(readText(join(project, 'package.json')) ?? '{}').dependencies?.[
    manifest.name
  ]
  if (!spec) return undefined
  // Without `file:`, npx would take an absolute path for a program to run.
  if (spec.startsWith('file:')) return `file:${resolve(project, spec.slice('file:'.length))}`
  return spec.includes(':') ? spec.replace(/(https?:\/\/)[^/@]*@/, '$1') : `${manifest.name}@${spec}`
}
