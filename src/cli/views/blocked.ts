import type { Review } from '../../records/review.ts'
import { verdictFor } from '../../review/verdict.ts'
import { bold, red } from '../../terminal/colour.ts'
import { wrap } from '../../terminal/layout.ts'
import { asTyped } from '../as-typed.ts'
import { ARROW } from './hint.ts'

/** Why a commit was refused, and the ways forward. */
export function blockedView(reason: string, review?: Review): string[] {
  const cause = review?.findings.find((finding) => review.verdict !== 'merge' && verdictFor(finding) === review.verdict)
  const ways = [
    ...(cause ? ['Fix it, stage the fix and commit again.', `If it is not a fault: ccg dismiss ${cause.id}`] : []),
    ...(review?.models?.unanswered ? [`Check the providers with \`ccg doctor --online\`, then try again.`] : []),
    ...(review ? [] : [`Run \`ccg review\`, then commit again.`]),
  ]
  return [
    ...wrap(`${red(bold('Commit blocked:'))} ${reason}.`),
    ...[...ways, 'To commit anyway, on the record: CCG_COMMIT_FORCE=1 git commit'].flatMap((way) =>
      wrap(asTyped(way), ARROW),
    ),
  ]
}
