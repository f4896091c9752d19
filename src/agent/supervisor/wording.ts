import { safe } from '../../terminal/safe.ts'
import { abridge } from '../../text.ts'
import type { Ruling } from './round.ts'

const LONGEST_NOTICE = 400

const HEADLINES: Record<Ruling['outcome'], string> = {
  accepted: 'accepted',
  question: 'the agent needs your answer',
  unreviewed: 'unreviewed',
  'gave-up': 'not accepted',
  'sent-back': 'sent back',
}

/** What the agent is told. */
export const sendBack = ({ reason, judge }: Ruling, round: number): string =>
  [
    `ccg supervisor, round ${round}: this request is not finished.`,
    judge ? `A second model (${judge}) compared it with your change, and says:\n${reason}` : reason,
    "Deal with this as far as the user's request covers it. If it is mistaken, was so before your work, or needs the " +
      'user, change nothing and say why: you may then stop.',
  ].join('\n\n')

/** The line that the user sees when the agent stops. It says what ran. */
export function noticeOf({ outcome, reason, judge, tests }: Ruling): string {
  const tested = tests && (tests.status === 'passed' ? 'tests passed' : `tests not run: ${tests.detail}`)
  const why = abridge(reason.replace(/\s+/g, ' '), LONGEST_NOTICE)
  const parts = [judge ? `${HEADLINES[outcome]} (${judge})` : `${HEADLINES[outcome]}: ${why}`, tested]
  return safe(`ccg supervisor: ${parts.filter(Boolean).join(' · ')}`)
}
