// The code behind the map, as answers show it.
import type { Place } from '../../codemap/changes/report.ts'
import type { CodeMap } from '../../codemap/code-map.ts'
import type { Definition } from '../../codemap/facts.ts'
import { memo } from '../../codemap/resolve/project.ts'
import type { Repo } from '../../git/repo.ts'
import { filesHolding } from '../../git/search.ts'
import { isAtOrUnder } from '../../paths.ts'
import { redact } from '../../secrets/redact.ts'
import { maskedLines } from '../edits/diff.ts'
import { handleOf } from '../edits/handles.ts'
import { fromRoot } from '../edits/paths.ts'
import { type Source, trySource } from '../edits/source.ts'
import { isProduct, productFirst } from '../product.ts'

const EXCERPT = 160

export interface TextHit {
  path: string
  line: number
  text: string
}

export type Filter = (item: { path: string }) => boolean

/** Whether something is in a file or folder, or anywhere when none is given. */
export function under(repo: Repo, given = ''): Filter {
  const folder = fromRoot(repo, given)
  return ({ path }) => isAtOrUnder(folder, path)
}

const sources = new WeakMap<CodeMap, (path: string) => Source | undefined>()

/** A file as it was when it was first read for this map. */
export function sourceIn(repo: Repo, map: CodeMap, path: string): Source | undefined {
  const read = sources.get(map) ?? memo((each: string) => trySource(repo, each))
  sources.set(map, read)
  return read(path)
}

/** "h1f09c2e77a41d0 12-40 Cart.total  total(): number". */
export function definitionLine(repo: Repo, map: CodeMap, definition: Definition): string {
  const { path, start, end, kind, name, qualifiedName, signature } = definition
  const source = sourceIn(repo, map, path)
  if (!source) return `${qualifiedName}, in a file that is off limits`
  const span = start.line === end.line ? start.line : `${start.line}-${end.line}`
  const what = kind === 'test' ? `test ${name}` : qualifiedName === name ? signature : `${qualifiedName}  ${signature}`
  return `${handleOf(definition, source)} ${span} ${what.includes(name) ? what : `${name}  ${what}`}`
}

/** The part of a line around a word. */
export function excerpt(line: string, word: string): string {
  const text = line.trim()
  if (text.length <= EXCERPT) return text
  const masked = redact(text)
  const start = Math.max(masked.toLowerCase().indexOf(word.toLowerCase()) - EXCERPT / 2, 0)
  return `${start > 0 ? '…' : ''}${masked.slice(start, start + EXCERPT)}…`
}

/** The lines that hold a text, in any letter case, the product's first and of those the ones that the map skips. A secret never matches. */
export function* textHits(repo: Repo, map: CodeMap, query: string, isInside: Filter): Generator<TextHit> {
  const skipped = new Set(map.skipped.map(({ path }) => path))
  const files = productFirst(filesHolding(repo, query, { ignoreCase: true }).map((path) => ({ path }))).filter(isInside)
  const isUnmappedCode = (path: string): boolean => skipped.has(path) && isProduct(path)
  for (const { path } of files.sort((a, b) => Number(isUnmappedCode(b.path)) - Number(isUnmappedCode(a.path)))) {
    for (const [at, line] of maskedLines(trySource(repo, path)?.text ?? '').entries()) {
      if (line.toLowerCase().includes(query.toLowerCase())) yield { path, line: at + 1, text: excerpt(line, query) }
    }
  }
}

export const placeLine = ({ path, line, name }: Place): string => `${path}:${line}${name ? ` ${name}` : ''}`
