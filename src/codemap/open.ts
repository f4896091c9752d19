import type { Workspace } from '../config/load.ts'
import type { CodeMap, SkippedFile } from './code-map.ts'
import { factsFrom, fillCache, textReader } from './contents.ts'
import { isVendored, keyOf, type Listing, listFiles, type Source, sourcesIn } from './listing.ts'
import { queriesOver } from './queries.ts'
import { memo, once, type Project } from './resolve/project.ts'
import { openFactCache } from './store/cache.ts'
import type { Entry } from './store/entry.ts'
import { DEFINES } from './words.ts'

export interface MapOptions {
  /** Show what `ccc:skip` comments withdraw. */
  ignoreSkip?: boolean
}

export interface OpenMap extends CodeMap {
  /** The map of the files as they are now: this same object if nothing has changed. */
  refresh(): Promise<OpenMap>
}

/** After this many searches through every file's words, an index pays for itself. */
const SEARCHES_BEFORE_INDEX = 200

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
  const sources: Source[] = []
  const skipped: SkippedFile[] = []
  for (const source of sourcesIn(listing)) {
    if (isVendored(source.path)) skipped.push({ path: source.path, reason: 'vendored or generated' })
    else sources.push(source)
  }
  await fillCache(cache, listing, sources)

  const files = new Map<string, [Entry, Source]>()
  const shown = new Map<string, Entry>()
  for (const source of sources) {
    const entry = cache.get(keyOf(source)) as Entry
    files.set(source.path, [entry, source])
    if (!entry.skipped || (ignoreSkip && entry.skipped === 'ccc:skip')) shown.set(source.path, entry)
    else skipped.push({ path: source.path, reason: entry.skipped })
  }
  const using = wordSearch(files)
  const defining = (name: string): string[] => using(DEFINES + name)
  const project: Project = {
    blobs: listing.blobs,
    facts: memo((path) => {
      const file = files.get(path)
      return file && factsFrom(...file)
    }),
    read: textReader(listing),
    mentioning: memo((word) => [...new Set([...using(word), ...defining(word)])].sort()),
    using,
    defining,
  }
  const map: OpenMap = {
    ...queriesOver(project, ignoreSkip),
    paths: [...shown.keys()],
    skipped,
    names: once(() => {
      const words = [...shown.values()].flatMap((entry) => entry.words().match(/(?<= =)\S+/g) ?? [])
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

function wordSearch(files: Map<string, [Entry, Source]>): (word: string) => string[] {
  let searches = 0
  const paths = [...files.keys()]
  const words = once(() => [...files.values()].map(([entry]) => entry.words()))
  const index = once(() => {
    const byWord = new Map<string, string[]>()
    for (const [path, [entry]] of files) {
      for (const word of entry.words().split(' ')) if (!byWord.get(word)?.push(path)) byWord.set(word, [path])
    }
    return byWord
  })
  return memo((word) => {
    if (++searches > SEARCHES_BEFORE_INDEX) return index().get(word) ?? []
    const spaced = ` ${word} `
    return paths.filter((_, at) => words()[at]?.includes(spaced))
  })
}
