// Facts by language and blob id. Packs are written whole under a new name and never changed, so writers need no lock.
import { randomBytes } from 'node:crypto'
import { readdirSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { cacheFolder } from '../../config/cache-folder.ts'
import type { Workspace } from '../../config/load.ts'
import { writeAtomic } from '../../files.ts'
import { memo } from '../resolve/project.ts'
import type { Entry } from './entry.ts'
import { encodePack, openPack } from './pack.ts'
import { extractorVersion } from './version.ts'

const OUR_FILE = /^([\da-f]{12})-[\da-f]{16}\.pack(\.\d+\.tmp)?$/
const MAX_PACKS = 24
/** What is kept beyond the facts in use: other branches, and older versions of files. */
const SPARE_BYTES = 8 << 20
const ABANDONED_MS = 3_600_000

export interface FactCache {
  get(key: string): Entry | undefined
  /** Keeps new entries. `inUse` gives every key of the tree being mapped, which tidying up must spare. */
  add(entries: Map<string, Entry>, inUse: () => string[]): void
}

interface Pack {
  path: string
  entries: Map<string, Entry>
}

const caches = memo(createCache)

/** One cache for each folder in a process. One that cannot be read or written lasts as long as the process. */
export const openFactCache = (workspace: Workspace): FactCache =>
  caches(workspace.settings.get('CCG_NO_CACHE') ? undefined : cacheFolder(workspace, 'map'))

function createCache(folder: string | undefined): FactCache {
  const { current, stale } = listPacks(folder)
  // Oldest first.
  let packs = current.flatMap((path): Pack[] => {
    try {
      return [{ path, entries: openPack(path) }]
    } catch {
      stale.push(path)
      return []
    }
  })
  const replace = (old: Pack[], entries: Map<string, Entry>): void => {
    const path = join(folder ?? '', `${extractorVersion()}-${randomBytes(8).toString('hex')}.pack`)
    packs = [...packs.filter((pack) => !old.includes(pack)), { path, entries }]
    if (!folder) return
    try {
      writeAtomic(path, encodePack(entries), 0o600)
      for (const gone of [...old.map((pack) => pack.path), ...stale.splice(0)]) rmSync(gone, { force: true })
    } catch {
      // The only loss is a repeated parse.
    }
  }
  return {
    get(key) {
      for (const { entries } of packs) {
        const entry = entries.get(key)
        if (entry) return entry
      }
      return undefined
    },
    add(entries, inUse) {
      if (entries.size === 0) return
      if (packs.length < MAX_PACKS) return replace([], entries)
      // A pack that is large and mostly in use is not written again, so that tidying up stays cheap in a hook.
      const keys = new Set(inUse())
      const usedIn = (pack: Pack): number => [...pack.entries.keys()].filter((key) => keys.has(key)).length
      const settled = packs.find((pack) => usedIn(pack) > Math.max(keys.size, pack.entries.size) / 2)
      const others = packs.filter((pack) => pack !== settled)
      replace(others, new Map([...worthKeeping(others, keys), ...entries]))
    },
  }
}

/** The entries in use, and the newest of the rest. */
function worthKeeping(packs: Pack[], inUse: Set<string>): [string, Entry][] {
  let spare = SPARE_BYTES
  const newestFirst = packs.flatMap(({ entries }) => [...entries]).reverse()
  const kept = newestFirst.filter(([key, entry]) => {
    if (!inUse.has(key) && spare > 0) spare -= entry.body().length + 200
    return inUse.has(key) || spare > 0
  })
  return kept.reverse()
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
