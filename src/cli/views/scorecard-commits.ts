import { commitsToShow, othersLine, reviewLabel, STYLE_NAMES, sharedLabel, shortId } from '../../push/wording.ts'
import type { ReviewStatus, ScoredCommit } from '../../records/push.ts'
import { dim, green, red, yellow } from '../../terminal/colour.ts'
import { pad, wrap } from '../../terminal/layout.ts'
import { safe } from '../../terminal/safe.ts'
import { spread } from './frame.ts'

const MOST_COMMITS = 8
const MOST_NOTES = 2
const LEAST_FOR_SUBJECT = 28

/** Each commit with its style and review. Past a few, the rest are counted by review. */
export function commitLines(commits: ScoredCommit[], width: number): string[] {
  const shown = commitsToShow(commits, MOST_COMMITS)
  const widest = (texts: string[]): number => Math.max(...texts.map((text) => text.length))
  const styleWidth = widest(shown.map(({ style }) => STYLE_NAMES[style]))
  const reviewWidth = widest(shown.map(({ review }) => reviewLabel(review)))
  const inColumns = width - styleWidth - reviewWidth - 4 >= LEAST_FOR_SUBJECT

  const lines = shown.flatMap(({ id, subject, style, review, shared }) => {
    const left = `${dim(shortId(id))} ${safe(subject)}`
    const marks = [(style === 'wip' ? yellow : dim)(STYLE_NAMES[style]), paintFor(review)(reviewLabel(review))] as const
    return [
      ...(inColumns
        ? spread(left, `${pad(marks[0], styleWidth)}  ${pad(marks[1], reviewWidth)}`, width, 0)
        : [left, ...wrap(STYLE_NAMES[style] ? marks.join(dim(' · ')) : marks[1], '  ', width)]),
      ...shared.slice(0, MOST_NOTES).map((summary) => dim(`  ${safe(sharedLabel(summary))}`)),
    ]
  })
  return [...lines, ...othersLine(commits, shown).flatMap((line) => wrap(dim(line), '', width))]
}

function paintFor({ state, verdict }: ReviewStatus): (text: string) => string {
  if (state === 'forced' || verdict === 'fix-required') return red
  if (state === 'skipped' || state === 'unreviewed') return yellow
  return state === 'reviewed' ? green : dim
}
