import { blockers } from '../../push/checks.ts'
import { shortId, withCommit } from '../../push/wording.ts'
import type { Finding } from '../../records/finding.ts'
import type { PushDecision, Scorecard } from '../../records/push.ts'
import { bold, dim, red } from '../../terminal/colour.ts'
import { wrap } from '../../terminal/layout.ts'
import { plural } from '../../text.ts'
import { asTyped } from '../as-typed.ts'
import { findingView } from './findings.ts'
import { ARROW } from './hint.ts'
import { scorecardView } from './scorecard.ts'

const MOST_FINDINGS = 10

/** The card, and under it what was found. */
export const pushView = (card: Scorecard): string[] => [
  ...scorecardView('ccg push', card),
  ...firstFindings(card.findings.map(withCommit), 'ccg push --dry-run --json'),
]

/** The worst findings, and the command that lists the rest. */
export function firstFindings(findings: Finding[], listAll: string): string[] {
  const rest = findings.length - MOST_FINDINGS
  const more = rest > 0 ? [...wrap(dim(`and ${rest} more; see them all with: ${asTyped(listAll)}`), '  '), ''] : []
  return findings.length > 0 ? ['', ...findings.slice(0, MOST_FINDINGS).flatMap(findingView), ...more] : []
}

/** Why nothing was pushed, and the ways forward. */
export function refusalView(card: Scorecard, decision: PushDecision): string[] {
  const found = blockers(card)
  if (found.length === 0) return ['Push cancelled.']
  const ids = found.slice(0, MOST_FINDINGS).map(({ id }) => id)
  return [
    ...wrap(`${red(bold(`Push ${decision}:`))} ${plural(found.length, 'finding')} to deal with. Nothing was sent.`),
    ...howToRemove(card),
    ...way('If it is safe to publish:', asTyped(`ccg dismiss ${ids.join(' ')}`)),
    ...way('To push with no checks at all:', 'git push --no-verify'),
  ]
}

function howToRemove(card: Scorecard): string[] {
  const guilty = new Set(blockers(card).map(({ commit }) => commit))
  const oldest = card.commits.findLast(({ id }) => guilty.has(id))
  if (!oldest) return wrap('Leave out the tag or note that holds it.', ARROW)
  const start = oldest.parents.length === 0 ? '--root' : `${shortId(oldest.id)}~`
  const keepMerges = card.commits.some(({ parents }) => parents.length > 1) ? ' --rebase-merges' : ''
  return way('Take it out of the commit that added it:', `git rebase -i${keepMerges} ${start}`)
}

// A command is never broken across lines, so that it can be pasted.
function way(text: string, command: string): string[] {
  const together = wrap(`${text} ${command}`, ARROW)
  return together.length === 1 ? together : [...wrap(text, ARROW), `    ${command}`]
}
