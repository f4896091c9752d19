import type { Finding } from '../records/finding.ts'
import type { Review } from '../records/review.ts'
import { safe } from '../terminal/safe.ts'
import { firstRows } from '../text.ts'
import { modelFacts, placeOf, reviewersOf, SOURCE_NAMES, sizeOf, stanceOf, standingOf } from './wording.ts'

const MOST_ROWS = 200

/** Text that stays text in Markdown: no link, tag, table cell or emphasis. */
export const escapeMarkdown = (text: string): string => safe(text).replace(/[\\`*_[\]<>|&~#@$]/g, '\\$&')

export function reviewMarkdown(review: Review): string {
  const { id, ts, verdict, source, risk, findings, dismissed, skipped, files } = review
  return [
    `# Review ${id}: ${verdict}`,
    [
      `- Change: ${SOURCE_NAMES[source]}, ${sizeOf(review)} (trees ${review.base} to ${review.tree})`,
      `- Time: ${ts}`,
      `- Reviewed by: ${escapeMarkdown(reviewersOf(review))}`,
      `- Risk: ${risk.score} of 100`,
      ...risk.reasons.map(({ points, text }) => `  - ${escapeMarkdown(text)} (${points})`),
    ].join('\n'),
    ...section('Findings', findings.map(findingMarkdown)),
    ...section(
      'Models',
      [...modelFacts(review), ...(review.models?.warnings ?? [])].map((fact) => `- ${escapeMarkdown(fact)}`),
    ),
    ...section('Dismissed', dismissed.map(findingMarkdown)),
    ...section(
      'Not checked',
      skipped.map(({ file, by, reason }) => `- ${escapeMarkdown(`${file}, by the ${by}: ${reason}`)}`),
    ),
    ...section(
      'Files',
      files.map(({ path, status, added, removed }) => `- ${escapeMarkdown(path)}: ${status}, +${added} -${removed}`),
    ),
  ]
    .join('\n\n')
    .concat('\n')
}

export function findingMarkdown(finding: Finding): string {
  const { severity, title, detail, source, id, consensus } = finding
  const stances =
    consensus?.positions.map((position) => `${position.model} ${stanceOf(position)}: ${position.text}`) ?? []
  return [
    `- **${severity}** ${escapeMarkdown(`${placeOf(finding)}: ${title}. ${detail} (${source}, ${id})`)}`,
    ...(consensus ? [`${consensus.kind}: ${standingOf(consensus)}`, ...stances] : []).map(
      (row) => `  - ${escapeMarkdown(row)}`,
    ),
  ].join('\n')
}

function section(title: string, rows: string[]): string[] {
  if (rows.length === 0) return []
  return [`## ${title}`, firstRows(rows, MOST_ROWS, '- ').join('\n')]
}
