// Finds other tools' configuration without running or fully parsing any of it.
import { join, posix } from 'node:path'
import { readText } from '../../files.ts'
import type { Repo } from '../../git/repo.ts'
import { git, splitNul } from '../../git/run.ts'

export interface Source {
  tool: 'lint-staged' | 'lefthook'
  /** From the top of the work tree. */
  path: string
}

const LEFTHOOK = /^(?:\.|\.config\/)?lefthook\.(?:ya?ml|toml|jsonc?)$/
const LINT_STAGED = /^(?:\.lintstagedrc(?:\.(?:json|ya?ml|[cm]?[jt]s))?|lint-staged\.config\.[cm]?[jt]s)$/
const MANIFEST = /^package\.(?:json|ya?ml)$/
// As a section, where the dependency of the same name has a version.
const LINT_STAGED_SECTION = /"lint-staged"\s*:\s*\{|^lint-staged:/m
const NOT_THE_PROJECT = /(?:^|\/)(?:node_modules|_*fixtures?_*)\//

export const isManifest = (path: string): boolean => MANIFEST.test(posix.basename(path))

export function findSources(repo: Repo): Source[] {
  const paths = splitNul(git(repo, ['ls-files', '--cached', '--others', '--exclude-standard', '--deduplicate', '-z']))
  return paths.sort().flatMap((path): Source | [] => {
    const tool = LEFTHOOK.test(path) ? 'lefthook' : 'lint-staged'
    const named = tool === 'lefthook' || LINT_STAGED.test(posix.basename(path))
    const text =
      (named || isManifest(path)) && !NOT_THE_PROJECT.test(path) ? readText(join(repo.root, path)) : undefined
    return text !== undefined && (named || LINT_STAGED_SECTION.test(text)) ? { tool, path } : []
  })
}
