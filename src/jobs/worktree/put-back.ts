import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { type Repo, worktreeState } from '../../git/repo.ts'
import { shownPath } from '../../install/layout.ts'
import { COLLISION, combine } from './combine.ts'
import { isSame, linesOf, readVersion, type Version, writeVersion } from './version.ts'

export interface PutBack {
  path: string
  /** What should be there now, as far as we know. */
  expected: Version | undefined
  wanted: Version | undefined
  /** Any difference from `expected` is the user's doing, not a job's. */
  byUser: boolean
}

const STARTED = new Date().toISOString().replaceAll(':', '-')

/**
 * Gives a file its wanted content, merged with any edit made meanwhile. If the two collide, the user's latest stays
 * in the work tree, the other is kept aside, and a note says where.
 */
export function putBack(repo: Repo, { path, expected, wanted, byUser }: PutBack): string[] {
  const file = join(repo.root, path)
  const found = readVersion(file)
  const both = combine(repo, expected, wanted, found)
  if (both !== COLLISION) {
    if (!isSame(both, found)) writeVersion(file, both)
    return []
  }
  if (found && (byUser || grewFrom(wanted, found, expected))) {
    const copy = wanted && keepCopy(repo, path, wanted)
    return copy ? [`${path} has newer edits and is left as it is. The version from before the jobs is ${copy}`] : []
  }
  const notes = found ? [setAsideChange(repo, path, found)] : []
  writeVersion(file, wanted)
  return notes
}

/** Keeps a version that has to make way for the user's edits. Returns the note that says so. */
export const setAsideChange = (repo: Repo, path: string, version: Version): string =>
  `${path} changed while the jobs ran. It has your edits again; the other version is ${keepCopy(repo, path, version)}`

/** Saves a fixed version that is being undone, in case the "fix" was the user's own save. Returns the folder. */
export function keepUndone(repo: Repo, path: string, version: Version): string {
  writeVersion(join(undoneFolder(repo), path), version)
  return shownPath(repo, undoneFolder(repo))
}

export const forgetUndone = (repo: Repo): void => rmSync(undoneFolder(repo), { recursive: true, force: true })

/** Saves for good a version that has no place in the work tree, and says where. */
export function keepCopy(repo: Repo, path: string, version: Version): string {
  const copy = worktreeState(repo, 'kept', STARTED, path)
  writeVersion(copy, version)
  return shownPath(repo, copy)
}

const undoneFolder = (repo: Repo): string => worktreeState(repo, 'undone')

/** No job saw the lines that were set aside, so a file that has most of them was saved from the user's editor. */
export function grewFrom(wanted: Version | undefined, found: Version, expected: Version | undefined): boolean {
  const [seen, present] = [linesOf(expected), linesOf(found)]
  const setAside = [...linesOf(wanted)].filter((line) => !seen.has(line))
  return setAside.filter((line) => present.has(line)).length * 2 > setAside.length
}
