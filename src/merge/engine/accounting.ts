import type { Resolved } from './segments.ts'
import { compareVersions, VERSION } from './versions.ts'
import { changesBetween } from './weave/edits.ts'

/** Words, versions and operators. Brackets, quotes and separators are the parser's to check. */
const COUNTED = new RegExp(`${VERSION.source}|[\\w$\\u00c0-\\uffff]+|[-+*/%&|^<>=!~?]`, 'gi')

type Counts = (word: string) => number

export function countsOf(words: string[]): Counts {
  const counts = new Map<string, number>()
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1)
  return (word) => counts.get(word) ?? 0
}

/** How a resolution fails to carry over what the sides added, kept and deleted, if it does. */
export function unaccounted(resolved: Resolved): string | undefined {
  const texts = [resolved.base, resolved.ours, resolved.theirs, resolved.text]
  const [base = [], ours = [], theirs = [], result = []] = texts.map((text): string[] => text.match(COUNTED) ?? [])
  const [inBase, inOurs, inTheirs, inResult] = [countsOf(base), countsOf(ours), countsOf(theirs), countsOf(result)]
  const expected = (word: string): number => inOurs(word) + inTheirs(word) - inBase(word)
  const surprises = [...new Set([...base, ...ours, ...theirs])].filter((word) => inResult(word) !== expected(word))
  if (surprises.length === 0) return undefined

  // What both sides added, or both deleted, may be one change or two, so a count has a range.
  const [ourAdditions, theirAdditions] = [additions(base, ours), additions(base, theirs)]
  for (const word of surprises) {
    const [b, o, t, r] = [inBase(word), inOurs(word), inTheirs(word), inResult(word)]
    const addedByBoth = Math.min(ourAdditions(word), theirAdditions(word))
    const deletedByBoth = Math.min(b + ourAdditions(word) - o, b + theirAdditions(word) - t)
    // A side that removed every use may have renamed it, and then the other side's new uses go too.
    const renamed = b > 0 && Math.min(o, t) === 0
    if (r < expected(word) - addedByBoth && !renamed && !isSuperseded(word, result)) return `it leaves out \`${word}\``
    if (r > expected(word) + deletedByBoth && Math.min(o, t) < b)
      return `it brings back \`${word}\`, which a side deleted`
  }
  return undefined
}

const additions = (base: string[], side: string[]): Counts =>
  countsOf(changesBetween(base, side).flatMap(({ start, end }) => side.slice(start, end)))

const isVersion = (word: string): boolean => /^\d+\.\d/.test(word)

const isSuperseded = (word: string, result: string[]): boolean =>
  isVersion(word) && result.some((kept) => isVersion(kept) && compareVersions(kept, word) >= 0)
