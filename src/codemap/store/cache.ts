// Facts by language and blob id. Packs are written whole under a new name and never changed, so writers need no lock.
import { randomBytes } from 'node:crypto'
import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { cacheFolder } from '../../config/cache-folder.ts'
import type { Workspace } from '../../config/load.ts'
import { writeAtomic } from '../../files.ts'
import { memo } from '../resolve/project.ts'
import type { Entry } from './entry.ts'
import { decodePack, encodePack } from './pack.ts'
import { extractorVersion } from './version.ts'

const OUR_FILE = /^([\da-f]{12})-[\da-f]{16}\.pack(\.\d+\.tmp)?$/
const MAX_PACKS = 24
/** What is kept beyond the facts in use: other branches, and older versions of files. */
const SPARE_BYTES = 24 << 20
const ABANDONED_MS = 3_600_000

export interface FactCache {
  get(key: string): Entry | undefined
  /** Keeps new entries. `inUse` is every key of the tree being mapped; with it, old entries may be dropped. */
  add(entries: Map<string, Entry>, inUse?: string[]): void
}

const caches = memo(createCache)

/** One cache for each folder in a process. One that cannot be read or written lasts as long as the process. */
export const openFactCache = (workspace: Workspace): FactCache =>
  caches(workspace.settings.get('CCG_NO_CACHE') ? undefined : cacheFolder(workspace, 'map'))

function createCache(folder: string | undefined): FactCache {
  // Oldest first.
  let known = new Map<string, Entry>()
  let packs: string[] = []
  const { current, stale } = listPacks(folder)
  for (const path of current) {
    try {
      for (const [key, entry] of decodePack(readFileSync(path))) known.set(key, entry)
      packs.push(path)
    } catch {
      stale.push(path)
    }
  }
  const write = (entries: Map<string, Entry>, replaced: string[]): void => {
    if (!folder) return
    const path = join(folder, `${extractorVersion()}-${randomBytes(8).toString('hex')}.pack`)
    try {
      writeAtomic(path, encodePack(entries), 0o600)
      for (const old of [...replaced, ...stale.splice(0)]) rmSync(old, { force: true })
    } catch {
      // The only loss is a repeated parse.
    }
    packs = [...packs.filter((each) => !replaced.includes(each)), path]
  }
  return {
    get: (key) => known.get(key),
    add(entries, inUse) {
      if (entries.size === 0) return
      for (const [key, entry] of entries) known.set(key, entry)
      const isCrowded = packs.length >= MAX_PACKS || (inUse && known.size > 3 * inUse.length + 5000)
      if (!isCrowded || !inUse) return write(entries, [])
      known = worthKeeping(known, new Set(inUse))
      write(known, packs)
    },
  }
}

function worthKeeping(known: Map<string, Entry>, inUse: Set<string>): Map<string, Entry> {
  let [spare, count] = [SPARE_BYTES, inUse.size + 2500]
  const kept = [...known].reverse().filter(([key, entry]) => {
    if (inUse.has(key)) return true
    spare -= entry.body().length
    return spare > 0 && count-- > 0
  })
  return new Map(kept.reverse())
}

/** CCG_CACHE_DIR may hold the user's own files, and another version of this program may be at work in it. */
function listPacks(folder: string | undefined): { current: string[]; stale: string[] } {
  try {
    const files = (folder ? readdirSync(folder) : []).flatMap((name) => {
      const [, version, unfinished] = OUR_FILE.exec(name) ?? []
      const path = join(folder ?? '', name)
      const written = version && statSync(path, { throwIfNoEntry: false })?.mtimeMs
      return written ? { path, written, usable: version === extractorVersion() && !unfinished } : []
    })
    files.sort((a, b) => a.written - b.written)
    return {
      current: files.filter(({ usable }) => usable).map(({ path }) => path),
      stale: files
        .filter(({ usable, written }) => !usable && Date.now() - written > ABANDONED_MS)
        .map(({ path }) => path),
    }
  } catch {
    return { current: [], stale: [] }
  }
}
