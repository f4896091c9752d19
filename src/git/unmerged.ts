// The conflicts in the index, and their files in the work tree.

import { lstatSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { CcgError } from '../errors.ts'
import { writeAtomic } from '../files.ts'
import { isTracked } from './index-entries.ts'
import type { Three } from './line-merge.ts'
import type { Repo } from './repo.ts'
import { type GitPlace, git, gitBytes, splitNul } from './run.ts'

export interface IndexEntry {
  mode: string
  id: string
}

export interface Unmerged {
  path: string
  stages: Partial<Three<IndexEntry>>
}

const STAGES = ['base', 'ours', 'theirs'] as const

export const listUnmerged = (repo: Repo): Unmerged[] =>
  parseUnmerged(splitNul(git(repo, ['ls-files', '--unmerged', '-z'])))

/** Groups `mode id stage<TAB>path` entries by path. */
export function parseUnmerged(entries: string[]): Unmerged[] {
  const paths = new Map<string, Unmerged['stages']>()
  for (const entry of entries) {
    const [, mode = '', id = '', stage, path = ''] = /^(\d+) (\w+) (\d)\t(.*)$/s.exec(entry) ?? []
    const side = STAGES[Number(stage) - 1]
    if (side) paths.set(path, { ...paths.get(path), [side]: { mode, id } })
  }
  return Array.from(paths, ([path, stages]) => ({ path, stages }))
}

/** The `merge` attribute of a path, and the size of its markers. */
export function mergeAttributes(place: GitPlace, path: string): { driver: string; markerSize: number } {
  const fields = splitNul(git(place, ['check-attr', '-z', 'merge', 'conflict-marker-size', '--', path]))
  return { driver: fields[2] ?? '', markerSize: Number(fields[5]) || 7 }
}

export const stagePath = (repo: Repo, path: string): void => void git(repo, ['add', '--force', '--', path])

/** A name that is not UTF-8 has lost bytes on its way here, so it can be neither opened nor given to git. */
export const canBeNamed = (place: GitPlace, path: string): boolean => !path.includes('\ufffd') || isTracked(place, path)

/** Settles a path as one side has it, which may be not at all. */
export function takeEntry(repo: Repo, path: string, entry: IndexEntry | undefined): void {
  // Git would add a second file, under the garbled name.
  if (!canBeNamed(repo, path)) throw new CcgError('blocked', `${path}: its name is not UTF-8.`, 'Settle it with git.')
  if (!entry) return void git(repo, ['rm', '--quiet', '--force', '--', path])
  git(repo, ['update-index', '--add', '--cacheinfo', entry.mode, entry.id, path])
  git(repo, ['checkout-index', '--force', '--index', '--', path])
}

/** Makes a path unmerged again. */
export function unmergePath(repo: Repo, path: string, versions: Three<Buffer>, mode: string): void {
  const ids = STAGES.map((side) => writeBlob(repo, versions[side]))
  const stages = ids.map((id, index) => `${mode} ${id} ${index + 1}\t${path}\0`)
  git(repo, ['update-index', '-z', '--index-info'], { input: `0 ${ids[0]}\t${path}\0${stages.join('')}` })
}

/** A file in the work tree, read and written in the form that git stores: before `eol`, encodings and filters. */
export interface WorkFile {
  read(): Buffer | undefined
  write(bytes: Buffer): void
}

/** `sample` is a stored version of the file. If a checkout leaves it as it is, so does this. */
export function workFile(repo: Repo, path: string, sample: Buffer): WorkFile {
  const file = join(repo.root, path)
  const checkedOut = (bytes: Buffer): Buffer =>
    gitBytes(repo, ['cat-file', '--filters', `--path=${path}`, writeBlob(repo, bytes)])
  const converted = !checkedOut(sample).equals(sample)
  const stat = () => lstatSync(file, { throwIfNoEntry: false })
  return {
    read() {
      if (!stat()?.isFile()) return undefined
      if (!converted) return readFileSync(file)
      return gitBytes(repo, ['cat-file', 'blob', git(repo, ['hash-object', '-w', '--', path])])
    },
    write: (bytes) => writeAtomic(file, converted ? checkedOut(bytes) : bytes, stat()?.mode),
  }
}

const writeBlob = (repo: Repo, input: Buffer): string => git(repo, ['hash-object', '-w', '--stdin'], { input })
