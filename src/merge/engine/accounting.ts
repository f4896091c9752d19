import { BRANCHES, mapSides, type Resolved, type Sides } from './segments.ts'
import { COMMIT, compareVersions, VERSION } from './versions.ts'
import { changesBetween } from './weave/edits.ts'

/** Words, versions and operators. Brackets, quotes and separators are the parser's to check. */
const COUNTED = new RegExp(`v(?=\\d+\\.\\d)|${VERSION.source}|[\\w$\\u00c0-\\uffff]+|[-+*/%&|^<>=!~?]`, 'gi')

/** What it may take to join two edits. */
const GLUE = /^(\W|and|or|not|if|else|elif)$/

type Counts = (word: string) => number

export function countsOf(words: string[]): Counts {
  const counts = new Map<string, number>()
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1)
  return (word) => counts.get(word) ?? 0
}

/** How a resolution fails to carry over what the sides added, kept and deleted, if it does. */
export function unaccounted(resolved: Resolved, file: Sides): string | undefined {
  const [words, result] = [mapSides(resolved, wordsIn), wordsIn(resolved.text)]
  const [counts, inResult] = [mapSides(words, countsOf), countsOf(result)]
  const expected = (word: string): number => counts.ours(word) + counts.theirs(word) - counts.base(word)
  const all = new Set([...words.base, ...words.ours, ...words.theirs, ...result])
  const surprises = [...all].filter((word) => inResult(word) !== expected(word))
  if (surprises.length === 0) return undefined

  // What both sides added, or both deleted, may be one change or two, so a count has a range.
  const [ourAdditions, theirAdditions] = [additions(words.base, words.ours), additions(words.base, words.theirs)]
  for (const word of surprises) {
    const { base, ours, theirs } = mapSides(counts, (count) => count(word))
    const addedByBoth = Math.min(ourAdditions(word), theirAdditions(word))
    const deletedByBoth = Math.min(base + ourAdditions(word) - ours, base + theirAdditions(word) - theirs)
    // A rename may be carried into the other side's new code: the old name goes, and the new one comes in.
    const isOldName = (): boolean => (base > 0 ? Math.min(ours, theirs) === 0 : wasDropped(word, file))
    if (inResult(word) < expected(word) - addedByBoth && !isOldName() && !isSuperseded(labelOf(word, resolved), result))
      return `it leaves out \`${word}\``
    if (inResult(word) > expected(word) + deletedByBoth && Math.min(ours, theirs) < base)
      return `it brings back \`${word}\`, which a side deleted`
  }
  const isNewName = (word: string): boolean => !has(file.base, word) && (has(file.ours, word) || has(file.theirs, word))
  const invented = result.find(
    (word) => BRANCHES.every((branch) => counts[branch](word) === 0) && !GLUE.test(word) && !isNewName(word),
  )
  return invented && `it adds \`${invented}\`, which neither side has here`
}

const wordsIn = (text: string): string[] => text.match(COUNTED) ?? []

const has = (text: string, word: string): boolean => text.includes(word) && wordsIn(text).includes(word)

const wasDropped = (word: string, file: Sides): boolean =>
  has(file.base, word) && BRANCHES.some((branch) => !has(file[branch], word))

const additions = (base: string[], side: string[]): Counts =>
  countsOf(changesBetween(base, side).flatMap(({ start, end }) => side.slice(start, end)))

const isVersion = (word: string): boolean => /^\d+\.\d/.test(word)

const isSuperseded = (word: string, result: string[]): boolean =>
  isVersion(word) && result.some((kept) => isVersion(kept) && compareVersions(kept, word) >= 0)

/** A pinned commit stands for the version that is written beside it. */
function labelOf(word: string, { ours, theirs }: Sides): string {
  const rest = COMMIT.test(word) && `${ours}\n${theirs}`.split(word)[1]?.split('\n')[0]
  return (rest && VERSION.exec(rest)?.[0]) || word
}
