import { posix } from 'node:path'
import { CcgError, messageOf } from '../../errors.ts'
import { decode } from '../../files.ts'
import { type ChangedBlob, changedBlobs } from '../../git/comparison.ts'
import { type Change, readObjects } from '../../git/objects.ts'
import { type GitPlace, git, splitNul } from '../../git/run.ts'
import type { Ecosystem, UnreadFile } from '../../records/dependencies.ts'
import { redact } from '../../secrets/redact.ts'
import { hasTooManyParts } from '../../syntax/parts.ts'
import { withinTime } from '../../text.ts'
import { formatOf, isLockFile } from './formats.ts'
import { demand, type Neighbours, type Package } from './package.ts'

/** The packages of one lock file on each side of a change, less the project's own. */
export interface LockChange {
  file: string
  ecosystem: Ecosystem
  before: Package[]
  after: Package[]
}

export interface Locks {
  locks: LockChange[]
  unread: UnreadFile[]
}

const MOST_MEGABYTES = 32
const YAML_ANCHOR = /(?:^|[:?,[{-])[ \t]{0,200}&[^\s&]+\s/m
const PARSE_LIMIT_MS = 20_000

/** Reads the lock files that a change touches. */
export async function readLocks(place: GitPlace, change: Change, paths?: string[]): Promise<Locks> {
  const found: Locks = { locks: [], unread: [] }
  const files = changedBlobs(place, change, paths).filter(({ path }) => isLockFile(path))
  for (const { path, blob, old } of withMigrations(files)) {
    let side = ''
    try {
      const ecosystem = formatOf(path)?.ecosystem
      demand(ecosystem, 'this kind of lock file is not supported')
      const after = blob ? await readLock(place, change.tree, path, blob) : []
      side = 'before the change, '
      const before = old && isLockFile(old.path) ? await readLock(place, change.base, old.path, old.blob) : []
      found.locks.push({ file: path, ecosystem, before, after })
    } catch (error) {
      if (error instanceof CcgError) throw error
      // A parser given JSON or YAML of another shape fails at the first field that it misses.
      const reason = error instanceof TypeError ? 'it is not laid out as its tool writes it' : messageOf(error)
      found.unread.push({ file: path, reason: side + redact(reason.split('\n')[0] as string) })
    }
  }
  return found
}

/** A lock file that replaces another in its folder, as pnpm's does yarn's, is compared with it. */
function withMigrations(files: ChangedBlob[]): ChangedBlob[] {
  const project = (path: string): string => `${posix.dirname(path)} ${formatOf(path)?.ecosystem ?? path}`
  const deleted = new Set(files.filter(({ blob }) => !blob))
  const kept = files
    .filter(({ blob }) => blob)
    .map((file) => {
      const replaced = !file.old && [...deleted].find(({ path }) => project(path) === project(file.path))
      return replaced && deleted.delete(replaced) ? { ...file, old: replaced.old } : file
    })
  return [...kept, ...deleted]
}

async function readLock(place: GitPlace, tree: string, path: string, blob: string): Promise<Package[]> {
  const format = formatOf(path)
  demand(format, 'it was a kind of lock file that is not supported')
  const [bytes] = readObjects(place, [blob], MOST_MEGABYTES * 2 ** 20)
  demand(bytes, `it is over ${MOST_MEGABYTES} MB, or missing from this clone`)
  demand(!bytes.includes(0), 'it is not UTF-8 text; save it as UTF-8')
  const text = decode(bytes)
  demand(!/^<{7} /m.test(text), 'it holds conflict markers')
  demand(!hasTooManyParts(text), 'it has too many parts to fit in memory')
  // No package manager writes one, and a few lines of them can stand for more text than any memory holds.
  demand(!(/(?:\.yaml|yarn\.lock)$/i.test(path) && YAML_ANCHOR.test(text)), 'it holds a YAML anchor')
  const read = await format.load()
  const packages = withinTime(text, () => read(text, neighboursOf(place, tree, posix.parse(path).dir)), PARSE_LIMIT_MS)
  demand(
    packages.every(({ name, version }) => typeof name === 'string' && name && typeof version === 'string'),
    'a package lacks its name or version',
  )
  return packages.filter(({ origin }) => origin !== 'workspace')
}

const neighboursOf = (place: GitPlace, tree: string, folder: string): Neighbours => ({
  read: (paths) =>
    readObjects(
      place,
      paths.map((path) => `${tree}:${posix.join(folder, path)}`),
      MOST_MEGABYTES * 2 ** 20,
    ).map((bytes) => bytes && decode(bytes)),
  list: () => splitNul(git(place, ['ls-tree', '-r', '-z', '--name-only', `${tree}:${folder}`])),
})
