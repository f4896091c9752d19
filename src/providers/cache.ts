// Model replies by the hash of what produced them, a file each. Any of it may be deleted at any time.
import { readFileSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { cacheFolder } from '../config/cache-folder.ts'
import type { Workspace } from '../config/load.ts'
import { listFolder, writeAtomic } from '../files.ts'
import { digest } from '../text.ts'

export interface ReplyCache<Value> {
  /** `key` is any JSON data that decides the value. */
  get(key: unknown[]): Value | undefined
  set(key: unknown[], value: Value): void
}

const HOUR_MS = 3_600_000
const OUR_FILE = /^[\da-f]{64}\.json$/
const pruned = new Set<string>()

/** The cache of one kind of value, such as `review`. One that cannot be read or written is merely empty. */
export function openCache<Value>(workspace: Workspace, kind: string): ReplyCache<Value> {
  const lifetime = lifetimeOf(workspace)
  if (workspace.settings.get('CCG_NO_CACHE') || lifetime === 0) return { get: () => undefined, set: () => {} }
  const pathOf = (key: unknown[]): string => join(cacheFolder(workspace, 'replies'), `${digest([kind, key])}.json`)
  return {
    get(key) {
      const path = pathOf(key)
      try {
        return isOlder(path, lifetime) ? undefined : JSON.parse(readFileSync(path, 'utf8'))
      } catch {
        return undefined
      }
    },
    set: (key, value) => store(workspace, 'replies', digest([kind, key]), JSON.stringify(value)),
  }
}

/** With CCG_KEEP_ARTIFACTS, keeps a redacted prompt and its reply for as long as a cached reply lives. */
export function keepArtifact(workspace: Workspace, describe: () => object): void {
  if (!workspace.settings.get('CCG_KEEP_ARTIFACTS')) return
  const artifact = describe()
  store(workspace, 'artifacts', digest([artifact]), JSON.stringify(artifact, undefined, 2))
}

const lifetimeOf = ({ settings }: Workspace): number => settings.get('CCG_CACHE_TTL_HOURS') * HOUR_MS

const isOlder = (path: string, age: number): boolean =>
  Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) > age

function store(workspace: Workspace, name: string, hash: string, content: string): void {
  const folder = cacheFolder(workspace, name)
  try {
    if (!pruned.has(folder)) prune(folder, lifetimeOf(workspace))
    writeAtomic(join(folder, `${hash}.json`), content, 0o600)
  } catch {
    // The only loss is a repeated call.
  }
}

function prune(folder: string, lifetime: number): void {
  pruned.add(folder)
  // CCG_CACHE_DIR may be a folder that holds the user's own files.
  const paths = listFolder(folder).filter((name) => OUR_FILE.test(name))
  for (const path of paths.map((name) => join(folder, name))) if (isOlder(path, lifetime)) rmSync(path, { force: true })
}
