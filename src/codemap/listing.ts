// The files of a tree or of the work tree, and their contents.
import { createHash } from 'node:crypto'
import { lstatSync, readFileSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { isGeneratedPath } from '../file-kinds.ts'
import { decode } from '../files.ts'
import { streamBlobs } from '../git/diff/blobs.ts'
import { indexEntries, isRegularFile } from '../git/index-entries.ts'
import { readObjects } from '../git/objects.ts'
import type { Repo } from '../git/repo.ts'
import { git, splitNul } from '../git/run.ts'
import { type MappedLanguage, mappedLanguageOf } from './languages.ts'

export const MAX_FILE_BYTES: number = 1 << 20

export interface Listing {
  repo: Repo
  /** Every regular file's blob id. */
  blobs: Map<string, string>
  /** The files of the work tree that git does not have, by blob id. Undefined for one that is too large. */
  unstored: Map<string, Buffer | undefined>
}

export interface Source {
  path: string
  id: string
  language: MappedLanguage
}

const INSTALLED = /(?:^|\/)(?:\.?venv|site-packages|bower_components|\.next|\.nuxt|zig-cache|\.zig-cache)\//

export const keyOf = ({ id, language }: Source): string => `${language} ${id}`

export const isVendored = (path: string): boolean => isGeneratedPath(path) || INSTALLED.test(path)

export function listFiles(repo: Repo, tree: string): Listing {
  if (tree === 'worktree') return listWorktree(repo)
  const blobs = new Map<string, string>()
  for (const line of splitNul(git(repo, ['ls-tree', '-r', '-z', '--full-tree', '--end-of-options', tree]))) {
    const tab = line.indexOf('\t')
    if (isRegularFile(line)) blobs.set(line.slice(tab + 1), line.slice('100644 blob '.length, tab))
  }
  return { repo, blobs, unstored: new Map() }
}

/** The file as a source to parse, unless it is in no mapped language. */
export function sourceAt({ blobs }: Listing, path: string): Source | undefined {
  const [id, language] = [blobs.get(path), mappedLanguageOf(path)]
  return id && language ? { path, id, language } : undefined
}

export const sourcesIn = (listing: Listing): Source[] =>
  [...listing.blobs.keys()].flatMap((path) => sourceAt(listing, path) ?? [])

/** The texts of some files, from one git process. */
export function readTexts({ repo, blobs, unstored }: Listing, paths: string[]): (string | undefined)[] {
  const ids = paths.map((path) => blobs.get(path) ?? '')
  const wanted = ids.filter((id) => id && !unstored.has(id))
  const stored = new Map(readObjects(repo, wanted, MAX_FILE_BYTES).map((bytes, at) => [wanted[at], bytes]))
  return ids.map((id) => unstored.get(id) ?? stored.get(id)).map((bytes) => bytes && decode(bytes))
}

/** Each source with its bytes, which are undefined for a file that is too large. */
export async function* streamSources(
  { repo, unstored }: Listing,
  sources: Source[],
): AsyncGenerator<[Source, Buffer | undefined]> {
  const stored = sources.filter(({ id }) => !unstored.has(id))
  for (const source of sources) if (unstored.has(source.id)) yield [source, unstored.get(source.id)]
  if (stored.length === 0) return
  let at = 0
  for await (const bytes of streamBlobs(
    repo,
    stored.map(({ id }) => id),
    MAX_FILE_BYTES,
  ))
    yield [stored[at++] as Source, bytes]
}

function listWorktree(repo: Repo): Listing {
  const entries = indexEntries(repo).filter(({ mode }) => isRegularFile(mode))
  const blobs = new Map(entries.map(({ path, id }) => [path, id]))
  const unstored: Listing['unstored'] = new Map()
  const algorithm = entries[0]?.id.length === 64 ? 'sha256' : 'sha1'
  for (const path of new Set(splitNul(git(repo, ['ls-files', '-z', '--modified', '--others', '--exclude-standard'])))) {
    const file = readWorktreeFile(repo, path)
    if (!file) blobs.delete(path)
    if (!file) continue
    const content = file.bytes ?? `${path} ${file.stamp}`
    const id = createHash(algorithm).update(`blob ${content.length}\0`).update(content).digest('hex')
    blobs.set(path, id)
    unstored.set(id, file.bytes)
  }
  return { repo, blobs, unstored }
}

/** Undefined for what is gone or is no regular file. A link is never followed, nor a linked folder. */
function readWorktreeFile({ root }: Repo, path: string): { bytes?: Buffer; stamp: string } | undefined {
  try {
    const stats = lstatSync(join(root, path))
    if (!stats.isFile() || realpathSync(join(root, path)) !== join(realpathSync(root), path)) return undefined
    const isWanted = stats.size <= MAX_FILE_BYTES && !isVendored(path)
    return { bytes: isWanted ? readFileSync(join(root, path)) : undefined, stamp: `${stats.size} ${stats.mtimeMs}` }
  } catch {
    return undefined
  }
}
