import type { Reviewed } from '../../review/review.ts'
import { modelFacts, placeOf, SOURCE_NAMES } from '../../review/wording.ts'
import { bold, dim } from '../../terminal/colour.ts'
import { wrap } from '../../terminal/layout.ts'
import { safe } from '../../terminal/safe.ts'
import { firstRows } from '../../text.ts'
import { findingsView } from './findings.ts'
import { summaryLine } from './review-line.ts'

const MOST_LISTED = 10

/** A whole review. With `everything`, no list is cut short. */
export function reviewView(reviewed: Pick<Reviewed, 'review' | 'reused'>, everything = false): string[] {
  const { id, source, findings, dismissed, risk, skipped } = reviewed.review
  const most = everything ? Number.POSITIVE_INFINITY : undefined
  const listing = (title: string, items: string[]): string[] => {
    const shown = firstRows(items, most ?? MOST_LISTED)
    return items.length > 0 ? [`  ${bold(title)}`, ...shown.flatMap((item) => wrap(safe(item), '    ')), ''] : []
  }
  return [
    ...wrap(`${bold(`Review of the ${SOURCE_NAMES[source]}`)} ${dim(id)}`),
    ...(findings.length > 0 ? findingsView(findings, most) : ['', '  No findings.', '']),
    ...listing(
      `Risk ${risk.score} of 100`,
      risk.reasons.map(({ points, text }) => `${points > 0 ? '+' : ''}${points} ${text}`),
    ),
    ...listing('Models', modelFacts(reviewed.review)),
    ...listing('Proposed message', reviewed.review.models?.message?.split('\n') ?? []),
    ...listing(
      'Dismissed',
      dismissed.map((finding) => `${finding.id} ${placeOf(finding)} ${finding.title}`),
    ),
    ...(['rules', 'models'] as const).flatMap((reader) =>
      listing(
        reader === 'rules' ? 'Not checked' : 'No model saw',
        skipped.filter(({ by }) => by === reader).map(({ file, reason }) => `${file}: ${reason}`),
      ),
    ),
    ...wrap(summaryLine(reviewed)),
  ]
}
