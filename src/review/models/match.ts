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
    return pairUp(ours, theirs).map((voices) => ({
      excerpt,
      voices,
      silent: readers.map(({ model }) => model).filter((model) => !voices.some((voice) => voice.model === model)),
    }))
  })

function pairUp(ours: Voice[], theirs: Voice[]): Issue['voices'][] {
  const single = new Set([...ours, ...theirs])
  const candidates = ours.flatMap((a) => theirs.map((b) => ({ a, b, score: closeness(a, b) })))
  const pairs: Issue['voices'][] = []
  for (const { a, b, score } of candidates.sort((x, y) => y.score - x.score)) {
    if (score === 0 || !single.has(a) || !single.has(b)) continue
    single.delete(a)
    single.delete(b)
    pairs.push([a, b])
  }
  return [...pairs, ...[...single].map((voice): Issue['voices'] => [voice])]
}

/** Zero for different faults. Claims on the same line are one; claims a few lines apart must also read alike. */
function closeness(a: Claim, b: Claim): number {
  const apart = Math.min(...a.rows.map((row) => Math.min(...b.rows.map((other) => Math.abs(row - other)))))
  const [ours, theirs] = [wordsOf(a), wordsOf(b)]
  const shared = [...ours].filter((word) => theirs.has(word)).length
  const likeness = (2 * shared) / (ours.size + theirs.size || 1)
  if (a.rows[0] === b.rows[0]) return 1 + likeness
  return apart <= ROWS_APART && likeness >= (apart === 0 ? ALIKE / 2 : ALIKE) ? likeness : 0
}

const wordsOf = ({ title, detail }: Claim): Set<string> =>
  new Set(
    (`${title} ${detail}`.toLowerCase().match(/[\p{L}\d_]{3,}/gu) ?? [])
      .filter((word) => !FILLER.has(word))
      .map((word) => word.slice(0, 5)),
  )
