import { posix } from 'node:path'
import type { Excerpt } from './excerpt.ts'

/** The other excerpts of a change that bear on this one. */
export type Relatives = (excerpt: Excerpt) => Excerpt[]

// These name their folder, and that is how other files refer to them.
const FOLDER_FILES = new Set(['index', 'mod', '__init__'])
const TEST_AFFIX = /^test_|_(?:test|spec)$|(?<=[a-z])Tests?$/
const MARKER_BYTES = 100

/** Files are related when they share a name, as a test and its subject do, or when one names the other. */
export function relativesIn(excerpts: Excerpt[]): Relatives {
  const stems = new Map(excerpts.map(({ path }) => [path, stemOf(path)]))
  const wanted = new Set(stems.values())
  const mentions = new Map<string, Set<string>>()
  for (const { path, lines } of excerpts) {
    if (mentions.has(path)) continue
    const words =
      lines
        .join('\n')
        .toLowerCase()
        .match(/[\p{L}\d_-]+/gu) ?? []
    mentions.set(path, new Set([stemOf(path), ...words.filter((word) => wanted.has(word))]))
  }
  const names = (a: Excerpt, b: Excerpt): boolean => mentions.get(a.path)?.has(stems.get(b.path) ?? '') ?? false
  return (excerpt) => excerpts.filter((other) => other !== excerpt && (names(excerpt, other) || names(other, excerpt)))
}

/** Shares excerpts out over prompts of `room` bytes. The riskiest one left opens each, and its relatives follow it. */
export function packBatches(excerpts: Excerpt[], relatives: Relatives, room: number): Excerpt[][] {
  const left = new Set(excerpts)
  const batches: Excerpt[][] = []
  for (const first of left) {
    const folder = posix.dirname(first.path)
    const neighbours = [...left].filter(({ path }) => posix.dirname(path) === folder)
    const wanted = [...relatives(first), ...neighbours, ...left].filter((excerpt) => left.has(excerpt))
    const batch = fill([first], wanted, room)
    for (const excerpt of batch) left.delete(excerpt)
    batches.push(batch)
  }
  return batches
}

/** The batch, with each of `wanted` that still fits. */
export function fill(batch: Excerpt[], wanted: Excerpt[], room: number): Excerpt[] {
  const filled = new Set(batch)
  let free = batch.reduce((left, { bytes }) => left - bytes - MARKER_BYTES, room)
  for (const excerpt of wanted) {
    if (filled.has(excerpt) || excerpt.bytes + MARKER_BYTES > free) continue
    filled.add(excerpt)
    free -= excerpt.bytes + MARKER_BYTES
  }
  return [...filled]
}

export function stemOf(path: string): string {
  const stem = posix
    .basename(path)
    .replace(/(?<=.)\..*/, '')
    .replace(TEST_AFFIX, '')
  return (FOLDER_FILES.has(stem) && path.includes('/') ? posix.basename(posix.dirname(path)) : stem).toLowerCase()
}
