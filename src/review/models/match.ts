import type { Model } from '../../providers/models.ts'
import type { Excerpt } from './excerpt.ts'
import type { Claim } from './ground.ts'
import type { Reading } from './reviewers.ts'

export type Voice = Claim & { model: Model }

/** One supposed fault, with each reviewer who raised it. */
export interface Issue {
  excerpt: Excerpt
  voices: [Voice, ...Voice[]]
  /** The reviewers who read the same code and did not raise it. */
  silent: Model[]
}

const ROWS_APART = 5
const ALIKE = 0.3
const FILLER = new Set('the and that this with for not when which from will can are has was but its'.split(' '))

/** The reviewers' claims, with those about the same fault joined. */
export const matchClaims = (excerpts: Excerpt[], readings: Reading[]): Issue[] =>
  excerpts.flatMap((excerpt) => {
    const readers = readings.filter(({ opinions }) => opinions.has(excerpt))
    const [ours = [], theirs = []] = readers.map(({ model, opinions }) =>
      (opinions.get(excerpt)?.claims ?? []).map((claim) => ({ ...claim, model })),
    )
    return pairUp(ours, theirs, excerpt).map((voices) => ({
      excerpt,
      voices,
      silent: readers.map(({ model }) => model).filter((model) => !voices.some((voice) => voice.model === model)),
    }))
  })

function pairUp(ours: Voice[], theirs: Voice[], excerpt: Excerpt): Issue['voices'][] {
  const single = new Set([...ours, ...theirs])
  const candidates = ours.flatMap((a) => theirs.map((b) => ({ a, b, score: closeness(a, b, excerpt) })))
  const pairs: Issue['voices'][] = []
  for (const { a, b, score } of candidates.sort((x, y) => y.score - x.score)) {
    if (score === 0 || !single.has(a) || !single.has(b)) continue
    single.delete(a)
    single.delete(b)
    pairs.push([a, b])
  }
  return [...pairs, ...[...single].map((voice): Issue['voices'] => [voice])]
}

/** Zero for different faults. One line can hold two, so claims must read alike: the further apart, the more so. */
function closeness(a: Claim, b: Claim, { rows }: Excerpt): number {
  const apart = Math.min(...a.rows.map((row) => Math.min(...b.rows.map((other) => Math.abs(row - other)))))
  if (apart > ROWS_APART) return 0
  // Any two claims about the same code use its names.
  const names = wordsOf(a.rows.flatMap((row) => (b.rows.includes(row) ? rows[row]?.text : [])).join(' '))
  const [ours = [], theirs = []] = [a, b].map(({ title, detail }) =>
    wordsOf(`${title} ${detail}`).filter((word) => !names.includes(word)),
  )
  const shared = ours.filter((word) => theirs.includes(word)).length
  const likeness = (2 * shared) / (ours.length + theirs.length || 1)
  const sameLine = a.rows[0] === b.rows[0]
  const sameTitle = sameLine && a.title.toLowerCase() === b.title.toLowerCase()
  return sameTitle || likeness >= (apart === 0 ? ALIKE / 2 : ALIKE) ? Number(sameLine) + likeness : 0
}

/** Distinct word stems. Chinese has no spaces, so each of its characters counts as one. */
function wordsOf(text: string): string[] {
  const words = text.toLowerCase().match(/\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\d_]){3,}/gu) ?? []
  return [...new Set(words.filter((word) => !FILLER.has(word)).map((word) => word.slice(0, 5)))]
}
