import { basename, dirname, join, resolve } from 'node:path'
import manifest from '../../package.json' with { type: 'json' }
import { readText } from '../files.ts'
import type { Repo } from '../git/repo.ts'
import { packageRoot } from '../package-root.ts'
import { shellQuote } from '../text.ts'
import { runtimePath, wiringPath } from './layout.ts'

/** A command that installs this very package again, wherever it came from: a tarball, a git URL or a folder. */
export function reinstallCommand(repo: Repo): string {
  if (packageRoot === runtimePath(repo)) return readText(wiringPath(repo, 'reinstall'))?.trim() ?? 'git ccg install'
  const source = npxSource()
  return source
    ? `npx ${shellQuote(source)} install`
    : `node ${shellQuote(join(packageRoot, manifest.bin.ccg))} install`
}

/** The advice to mend an installation. */
export const installAgain = (repo: Repo): string =>
  `Run: ${packageRoot === runtimePath(repo) ? 'git ccg install' : reinstallCommand(repo)}`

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
