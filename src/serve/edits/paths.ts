// Which files the tools may read and write.
import { existsSync, lstatSync, type Stats } from 'node:fs'
import { join, resolve } from 'node:path'
import { CcgError } from '../../errors.ts'
import type { Repo } from '../../git/repo.ts'
import { pathInside } from '../../paths.ts'
import { sensitiveKind } from '../../review/categories.ts'

// Every spelling that some file system takes for `.git`: HFS+ ignores these characters, and NTFS a tail of dots.
const IGNORABLE = /[\u200c-\u200f\u202a-\u202e\u206a-\u206f\ufeff]/g
const GIT_FOLDER = /(?:^|\\)(?:\.git|git~1)[. ]*(?:$|[:\\])/i

/** A path as a client gave it, from the root of the work tree. Empty for the root itself. */
export function fromRoot({ root }: Repo, given: string): string {
  const path = pathInside(root, resolve(root, given))
  if (path === undefined || given.includes('\0')) throw new CcgError('usage', `${given} is outside the repository.`)
  return path
}

/** The regular file at a path from the root, or undefined when there is none yet. Throws if it is off limits. */
export function inspectFile(repo: Repo, path: string): Stats | undefined {
  const refuse = (reason: string): CcgError => new CcgError('usage', `${path} is off limits: ${reason}.`)
  const names = fromRoot(repo, path).split('/')
  if (names.some((name) => GIT_FOLDER.test(name.replace(IGNORABLE, '')))) throw refuse('it is part of .git')
  if (sensitiveKind(path)) throw refuse('a file of that name may hold credentials')
  let place = repo.root
  for (const [at, name] of names.entries()) {
    place = join(place, name)
    const stats = lstatSync(place, { throwIfNoEntry: false })
    if (!stats) break
    const shown = names.slice(0, at + 1).join('/')
    if (stats.isSymbolicLink()) throw refuse(`${shown} is a symbolic link`)
    if (at === names.length - 1) {
      if (!stats.isFile()) throw refuse('it is not a regular file')
      return stats
    }
    if (!stats.isDirectory()) throw refuse(`${shown} is not a folder`)
    if (isRepository(place)) throw refuse(`${shown} is a git repository of its own`)
  }
  return undefined
}

const isRepository = (folder: string): boolean =>
  existsSync(join(folder, '.git')) || ['HEAD', 'objects', 'refs'].every((name) => existsSync(join(folder, name)))
