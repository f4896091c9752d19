import type { Review } from '../../records/review.ts'
import { placeOf, reviewersOf, sizeOf } from '../../review/wording.ts'
import { safe } from '../../terminal/safe.ts'

const MOST_FINDINGS = 10

/** The review as plain lines for the commit message editor. */
export function editorComments(review: Review, offerMessage: boolean): string[] {
  const { id, verdict, risk, findings, models } = review
  const message = offerMessage ? models?.message : undefined
  return [
    `ccg review ${id}: ${verdict}, risk ${risk.score}, ${sizeOf(review)}, ${reviewersOf(review)}`,
    ...findings.slice(0, MOST_FINDINGS).map((finding) => `  ${finding.severity} ${placeOf(finding)} ${finding.title}`),
    ...(findings.length > MOST_FINDINGS ? [`  and ${findings.length - MOST_FINDINGS} more: ccg show ${id}`] : []),
    // Left as a comment: quitting the editor must still abort, and a model's words are never committed unseen.
    ...(message ? ['', 'Proposed message; uncomment it to use it:', ...message.split('\n')] : []),
  ].map(safe)
}
