// Hooks that fire for every tool call cannot afford a git process, so they read the few files that git would.
import { existsSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { readText } from '../../files.ts'
import type { Repo } from '../../git/repo.ts'
import { sharedState } from '../../git/state-paths.ts'
import { pathInside } from '../../paths.ts'

/** The nearest work tree at or above `folder` that has the guard installed. */
export function guardedRepoAt(folder: string): Repo | undefined {
  const repo = repoAt(folder)
  if (repo && existsSync(sharedState(repo, 'runtime'))) return repo
  return dirname(folder) === folder ? undefined : guardedRepoAt(dirname(folder))
}

/** The commit that is checked out. Git is asked only when the branch has no file of its own. */
export async function headCommit(repo: Repo): Promise<string | undefined> {
  const head = readText(join(repo.gitDir, 'HEAD'))?.trim() ?? ''
  const loose = head.startsWith('ref: ') ? readText(join(repo.commonDir, head.slice('ref: '.length)))?.trim() : head
  if (/^[\da-f]{40,}$/.test(loose ?? '')) return loose
  return (await import('../../git/objects.ts')).resolveRevision(repo, 'HEAD')
}

/** A path as an agent gave it, from the root of the work tree; absolute when it lies outside. */
export function pathFromRoot(repo: Repo, cwd: string, path: string): string {
  const real = withoutLinks(resolve(cwd, path))
  return pathInside(repo.root, real) ?? real
}

const withoutLinks = (path: string): string =>
  existsSync(path) || dirname(path) === path
    ? realpathSync.native(path)
    : join(withoutLinks(dirname(path)), basename(path))

function repoAt(folder: string): Repo | undefined {
  const marker = join(folder, '.git')
  if (!existsSync(marker)) return undefined
  const root = withoutLinks(folder)
  const link = statSync(marker).isFile() ? readText(marker)?.replace('gitdir:', '').trim() : undefined
  const gitDir = resolve(root, link ?? '.git')
  const commonDir = resolve(gitDir, readText(join(gitDir, 'commondir'))?.trim() ?? '.')
  return { root, gitDir, commonDir, env: process.env }
}
