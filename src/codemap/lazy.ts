// The map for a caller that cannot wait: only the files that a question touches are parsed.
import type { Workspace } from '../config/load.ts'
import { CcgError } from '../errors.ts'
import { runGit, splitNul } from '../git/run.ts'
import type { CodeMap } from './code-map.ts'
import { factsFrom, fillCache, textReader } from './contents.ts'
import { isVendored, keyOf, listFiles, type Source, sourceAt } from './listing.ts'
import type { MapOptions } from './open.ts'
import { queriesOver } from './queries.ts'
import { memo, once, type Project } from './resolve/project.ts'
import { openFactCache } from './store/cache.ts'

export interface LazyOptions extends MapOptions {
  /** As `Date.now()` counts. Nothing more is parsed after it. */
  deadline?: number
  /** The most files that all questions together may have parsed. Cached files are free. */
  maxFiles?: number
}

/** What can be asked without reading every file. */
export type PartialMap = Omit<CodeMap, 'paths' | 'skipped' | 'names' | 'linesIn'>

export interface LazyMap {
  /**
   * Runs the question, parses the files that it found missing, and runs it again until none is.
   * So it must have no side effect. Undefined when the budget ran out first.
   */
  ask<Answer>(question: (map: PartialMap) => Answer): Promise<Answer | undefined>
}

const DOTS_ALONE = `["'][./]+["']|from +\\.+ +import`

export function openLazyMap(workspace: Workspace, tree: string, options: LazyOptions = {}): LazyMap {
  const { deadline = Number.POSITIVE_INFINITY, ignoreSkip = false } = options
  let allowance = options.maxFiles ?? Number.POSITIVE_INFINITY
  const listing = once(() => listFiles(workspace.repo, tree))
  const read = once(() => textReader(listing()))
  const sourceOf = memo((path: string) => (isVendored(path) ? undefined : sourceAt(listing(), path)))
  let isLate = false
  const mentioning = memo((word: string): string[] => {
    isLate ||= Date.now() > deadline
    return isLate ? [] : grep(workspace, tree, word).filter(sourceOf)
  })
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
        const project = {
          blobs: listing().blobs,
          facts: memo(facts),
          read: read(),
          mentioning,
          using: mentioning,
          defining: mentioning,
        }
        const answer = question(queriesOver(project, ignoreSkip))
        if (missing.size === 0 && !isLate) return answer
        if (missing.size > allowance || Date.now() > deadline) return undefined
        allowance -= missing.size
        await fillCache(cache, listing(), [...missing], { deadline })
      }
    },
  }
}

function grep({ repo }: Workspace, tree: string, word: string): string[] {
  const pattern = word === '.' ? ['-E', '-e', DOTS_ALONE] : ['-F', ...(/^\w+$/.test(word) ? ['-w'] : []), '-e', word]
  const where = tree === 'worktree' ? ['--untracked'] : [tree]
  const { status, stdout, stderr } = runGit(repo, [
    'grep',
    '-l',
    '-z',
    '--text',
    '--no-color',
    '--full-name',
    '--no-recurse-submodules',
    ...pattern,
    ...where,
    '--',
  ])
  if (status > 1) throw new CcgError('failed', `git grep failed: ${stderr.trim()}`)
  return splitNul(stdout.toString()).map((path) => (tree === 'worktree' ? path : path.slice(tree.length + 1)))
}
