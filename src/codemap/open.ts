import type { Workspace } from '../config/load.ts'
import type { CodeMap, SkippedFile } from './code-map.ts'
import { factsFrom, fillCache, textReader } from './contents.ts'
import { isVendored, keyOf, type Listing, listFiles, type Source, sourcesIn } from './listing.ts'
import { queriesOver } from './queries.ts'
import { memo, once, type Project } from './resolve/project.ts'
import { openFactCache } from './store/cache.ts'
import type { Entry } from './store/entry.ts'
import { wordSearch } from './word-search.ts'
import { DEFINES } from './words.ts'

export interface MapOptions {
  /** Show what `ccc:skip` comments withdraw. */
  ignoreSkip?: boolean
}

export interface OpenMap extends CodeMap {
  /** The map of the files as they are now: this same object if nothing has changed. */
  refresh(): Promise<OpenMap>
}

/** The map of a tree or commit, or of `worktree`. Files that the cache lacks are parsed first. */
export const openMap = (workspace: Workspace, tree: string, options: MapOptions = {}): Promise<OpenMap> =>
  mapListing(workspace, tree, listFiles(workspace.repo, tree), options)

async function mapListing(
  workspace: Workspace,
  tree: string,
  listing: Listing,
  { ignoreSkip = false }: MapOptions,
): Promise<OpenMap> {
  const cache = openFactCache(workspace)
  const skipped: SkippedFile[] = []
  const files = new Map<string, { source: Source; entry: Entry }>()
  const missing: Source[] = []
  for (const source of sourcesIn(listing)) {
    if (isVendored(source.path)) skipped.push({ path: source.path, reason: 'vendored or generated' })
    else {
      const entry = cache.get(keyOf(source))
      if (!entry) missing.push(source)
      files.set(source.path, { source, entry: entry as Entry })
    }
  }
  await fillCache(cache, listing, missing)
  for (const source of missing) files.set(source.path, { source, entry: cache.get(keyOf(source)) as Entry })

  const shown: string[] = []
  for (const { source, entry } of files.values()) {
    if (!entry.skipped || (ignoreSkip && entry.skipped === 'ccc:skip')) shown.push(source.path)
    else skipped.push({ path: source.path, reason: entry.skipped })
  }
  const using = wordSearch(
    [...files.keys()],
    [...files.values()].map((file) => file.entry.words),
  )
  const defining = (name: string): string[] => using(DEFINES + name)
  const project: Project = {
    blobs: listing.blobs,
    facts: memo((path) => {
      const file = files.get(path)
      return file && factsFrom(file.entry, file.source)
    }),
    read: textReader(listing),
    mentioning: memo((word) => [...new Set([...using(word), ...defining(word)])].sort()),
    using,
    defining,
  }
  const map: OpenMap = {
    ...queriesOver(project, ignoreSkip),
    paths: shown,
    skipped,
    linesIn: (path) => files.get(path)?.entry.lines ?? 0,
    names: once(() => {
      const words = shown.flatMap((path) => files.get(path)?.entry.words.match(/(?<= =)\S+/g) ?? [])
      return [...new Set(words)]
    }),
    async refresh() {
      const now = listFiles(workspace.repo, tree)
      const isSame =
        now.blobs.size === listing.blobs.size && [...now.blobs].every(([path, id]) => listing.blobs.get(path) === id)
      return isSame ? map : mapListing(workspace, tree, now, { ignoreSkip })
    },
  }
  return map
}
