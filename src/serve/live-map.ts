import pLimit from 'p-limit'
import { type MapOptions, type OpenMap, openMap } from '../codemap/open.ts'
import type { Workspace } from '../config/load.ts'
import { WorktreeWatch } from './watch.ts'

/** The map of the work tree, kept open. */
export interface LiveMap {
  /** The map with every edit made before this call: the same object while no file changes. */
  current(options?: { rescan?: boolean }): Promise<OpenMap>
  /** Calls the listener soon after a file changes. Gives the function that ends that. */
  onChange(listener: (map: OpenMap) => void): () => void
  close(): void
}

const SETTLE_MS = 150
const POLL_MS = 2000
/** A shared folder of a container or a network may report our own writes and not those of others. */
const TRUST_MS = 30_000
/** For this long after a question, the map is brought up to date before the next one comes. */
const IN_USE_MS = 600_000

export function liveMap(workspace: Workspace, options: MapOptions = {}): LiveMap {
  const listeners = new Set<(map: OpenMap) => void>()
  const oneAtATime = pLimit(1)
  let map: OpenMap | undefined
  let [changes, askedAt] = [0, 0]
  let listed = { changes: -1, at: 0 }
  let settling: NodeJS.Timeout | undefined

  const watch = new WorktreeWatch(workspace.repo, () => {
    changes++
    if (!settling) settling = setTimeout(updateAhead, SETTLE_MS).unref()
  })
  const polling = setInterval(updateAhead, POLL_MS).unref()
  const isTrusted = (): boolean => !watch.blind && listed.changes === changes && Date.now() - listed.at < TRUST_MS

  function updateAhead(): void {
    settling = undefined
    const isWanted = listeners.size > 0 || (!watch.blind && Date.now() - askedAt < IN_USE_MS)
    // Whoever asks for the map next is given the error.
    if (isWanted && !isTrusted() && oneAtATime.pendingCount === 0) oneAtATime(update, false).catch(() => {})
  }

  async function update(rescan: boolean): Promise<OpenMap> {
    await watch.catchUp()
    if (map && !rescan && isTrusted()) return map
    const [before, started] = [map, { changes, at: Date.now() }]
    // Folders are watched before their files are listed, so that no write falls between the two.
    map ??= await openMap(workspace, 'worktree', options)
    watch.coverNewFolders(map.allPaths)
    map = await map.refresh()
    listed = started
    if (before && map !== before) for (const listener of listeners) listener(map)
    return map
  }

  return {
    current({ rescan = false } = {}) {
      askedAt = Date.now()
      return oneAtATime(update, rescan)
    },
    onChange(listener) {
      listeners.add(listener)
      return () => listeners.delete(listener)
    },
    close() {
      listeners.clear()
      clearInterval(polling)
      watch.close()
    },
  }
}
