// The map for a caller that cannot wait: only the files that a question touches are parsed.
import type { Workspace } from '../config/load.ts'
import { factsFrom, fillCache, textReader } from './contents.ts'
import { isVendored, keyOf, listFiles, type Source, sourceAt } from './listing.ts'
import type { MapOptions } from './open.ts'
import { type Queries, queriesOver } from './queries.ts'
import { memo, once, type Project } from './resolve/project.ts'
import { searchWords } from './search-words.ts'
import { openFactCache } from './store/cache.ts'

export interface LazyOptions extends MapOptions {
  /** As `Date.now()` counts. Nothing more is parsed after it. */
  deadline?: number
  /** The most files that all questions together may have parsed. Cached files are free. */
  maxFiles?: number
}

/** What can be asked without reading every file. */
export type PartialMap = Queries

export interface LazyMap {
  /**
   * Runs the question, fetches the words and files that it found missing, and runs it again until none is.
   * So it must have no side effect. Undefined when the budget ran out first.
   */
  ask<Answer>(question: (map: PartialMap) => Answer): Promise<Answer | undefined>
}

export function openLazyMap(workspace: Workspace, tree: string, options: LazyOptions = {}): LazyMap {
  const { deadline = Number.POSITIVE_INFINITY, ignoreSkip = false } = options
  let allowance = options.maxFiles ?? Number.POSITIVE_INFINITY
  const listing = once(() => listFiles(workspace.repo, tree))
  const read = once(() => textReader(listing()))
  const sourceOf = memo((path: string) => (isVendored(path) ? undefined : sourceAt(listing(), path)))
  const mentions = new Map<string, string[]>()
  return {
    async ask(question) {
      const cache = openFactCache(workspace)
      for (;;) {
        const missing = new Set<Source>()
        const facts: Project['facts'] = (path) => {
          const source = sourceOf(path)
          const entry = source && cache.get(keyOf(source))
          if (source && !entry) missing.add(source)
          return source && entry && factsFrom(entry, source)
        }
        const unsought = new Set<string>()
        const mentioning = (word: string): string[] => {
          if (!mentions.has(word)) unsought.add(word)
          return mentions.get(word) ?? []
        }
        const project = {
          blobs: listing().blobs,
          facts: memo(facts),
          read: read(),
          mentioning,
          using: mentioning,
          defining: mentioning,
        }
        const answer = question(queriesOver(project, ignoreSkip))
        if (missing.size + unsought.size === 0) return answer
        if (unsought.size > 0) {
          for (const [word, paths] of searchWords(workspace.repo, tree, [...unsought], deadline))
            mentions.set(word, paths.filter(sourceOf))
          if (Date.now() > deadline) return undefined
          continue
        }
        if (missing.size > allowance || Date.now() > deadline) return undefined
        allowance -= missing.size
        await fillCache(cache, listing(), [...missing], { deadline })
      }
    },
  }
}
