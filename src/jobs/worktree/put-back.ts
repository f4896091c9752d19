import { rmSync } from 'node:fs'
import { join, relative } from 'node:path'
import { type Repo, worktreeState } from '../../git/repo.ts'
import { COLLISION, combine } from './combine.ts'
import { isSame, readVersion, type Version, writeVersion } from './version.ts'

export interface PutBack {
  path: string
  /** What should be there now, as far as we know. */
  expected: Version | undefined
  wanted: Version | undefined
  /** Which stays in the work tree when somebody's edit of `expected` collides with `wanted`. */
  prefer: 'wanted' | 'found'
}

/** Gives a file its wanted content, merged with any edit made meanwhile. Returns a note if the two had to part. */
export function putBack(repo: Repo, { path, expected, wanted, prefer }: PutBack): string[] {
  const file = join(repo.root, path)
  const found = readVersion(file)
  const both = combine(repo, expected, wanted, found)
  if (both !== COLLISION) {
    if (!isSame(both, found)) writeVersion(file, both)
    return []
  }
  if (prefer === 'found' && found) {
    const copy = wanted && keepCopy(repo, path, wanted)
    return copy
      ? [`${path} was edited after your unstaged edits were set aside, and is left as it is. They are in ${copy}`]
      : []
  }
  const copy = found && keepCopy(repo, path, found)
  writeVersion(file, wanted)
  return copy
    ? [`${path} changed while the jobs ran. It has your earlier edits again; the other version is ${copy}`]
    : []
}

const STARTED = new Date().toISOString().replaceAll(':', '-')

/** Saves a version that has no place in the work tree, and says where. */
export function keepCopy(repo: Repo, path: string, version: Version): string {
  const copy = worktreeState(repo, 'kept', STARTED, path)
  writeVersion(copy, version)
  return relative(repo.root, copy)
}

/** Saves a fixed version that is being undone, until the next run that fixes something. */
export const keepUndone = (repo: Repo, path: string, version: Version): void =>
  writeVersion(worktreeState(repo, 'undone', path), version)

export const forgetUndone = (repo: Repo): void =>
  rmSync(worktreeState(repo, 'undone'), { recursive: true, force: true })
