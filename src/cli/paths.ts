import { relative, resolve, sep } from 'node:path'
import { CcgError } from '../errors.ts'
import type { Repo } from '../git/repo.ts'

/** A path that the user typed, from the top of the work tree. */
export function pathInRepo(repo: Repo, typed: string): string {
  const steps = relative(repo.root, resolve(typed)).split(sep)
  if (steps[0] === '..') throw new CcgError('usage', `${typed} is outside the repository.`)
  return steps.join('/')
}
