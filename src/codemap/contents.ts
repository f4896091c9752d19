// What both ways of opening a map need: facts from the cache, and the texts of manifests.
import type { FileFacts } from './facts.ts'
import { isVendored, keyOf, type Listing, readTexts, type Source, sourcesIn } from './listing.ts'
import { place } from './place.ts'
import { nameOf } from './resolve/project.ts'
import type { FactCache } from './store/cache.ts'
import { contentOf, type Entry } from './store/entry.ts'

const MANIFEST = /^(?:package\.json|[jt]sconfig.*\.json|go\.mod|Cargo\.toml)$/

// Two maps share the facts of the files that they have in common.
const placed = new WeakMap<Entry, Map<string, FileFacts | undefined>>()

export function factsFrom(entry: Entry, { path, language }: Source): FileFacts | undefined {
  const byPath = placed.get(entry) ?? new Map<string, FileFacts | undefined>()
  placed.set(entry, byPath)
  if (!byPath.has(path)) {
    const content = contentOf(entry)
    byPath.set(path, content && place(content, path, language))
  }
  return byPath.get(path)
}

/** The sources whose facts the cache lacks, one for each content. */
export const uncached = (cache: FactCache, sources: Source[]): Source[] => [
  ...new Map(sources.filter((source) => !cache.get(keyOf(source))).map((source) => [keyOf(source), source])).values(),
]

/** Parses the sources that the cache lacks, and adds them to it. */
export async function fillCache(
  cache: FactCache,
  listing: Listing,
  sources: Source[],
  { deadline }: { deadline?: number } = {},
): Promise<void> {
  const missing = uncached(cache, sources)
  if (missing.length === 0) return
  const { parseSources } = await import('./store/parse.ts')
  cache.add(await parseSources(listing, missing, deadline), () => sourcesIn(listing).map(keyOf))
}

/** Reads a file's text. The first manifest that is asked for brings all the others with it, in one git process. */
export function textReader(listing: Listing): (path: string) => string | undefined {
  let manifests: Map<string, string | undefined> | undefined
  return (path) => {
    if (!MANIFEST.test(nameOf(path)) || isVendored(path)) return readTexts(listing, [path])[0]
    if (!manifests) {
      const paths = [...listing.blobs.keys()].filter((each) => MANIFEST.test(nameOf(each)) && !isVendored(each))
      manifests = new Map(readTexts(listing, paths).map((text, at) => [paths[at] as string, text]))
    }
    return manifests.get(path)
  }
}
