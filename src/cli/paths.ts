import { resolve } from 'node:path'
import { CcgError } from '../errors.ts'
import { throughLinks } from '../files.ts'
import type { Repo } from '../git/repo.ts'
import { pathInside } from '../paths.ts'

/** A path that the user typed, from the top of the work tree. */
export function pathInRepo(repo: Repo, typed: string): string {
  // Git gives the root without links, and on macOS even /tmp is one.
  const path = pathInside(repo.root, resolve(typed)) ?? pathInside(repo.root, throughLinks(resolve(typed)))
  if (path === undefined) throw new CcgError('usage', `${typed} is outside the repository.`)
  return path
}
