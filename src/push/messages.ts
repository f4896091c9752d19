import { push } from '../config/settings/push.ts'
import type { ScoredCommit } from '../records/push.ts'

const CONVENTIONAL = /^([a-z]+)(?:\([^()]+\))?!?: +\S/i
const WRITTEN_BY_GIT = /^(?:Merge |Revert "|Reapply "|(?:fixup|squash|amend)! )/
const UNFINISHED = /^(?:(?:fixup|squash|amend)! |(?:\w+(?:\([^()]+\))?: )?[[(]?wip\b|(?:tmp|temp)$)|[[(]wip[\])]/i

/** Whether a subject reads `type(scope)!: description`. */
export function isConventional(subject: string, types: string[] = push.CCG_CONVENTIONAL_TYPES.default): boolean {
  const used = CONVENTIONAL.exec(subject)?.[1]?.toLowerCase()
  return types.some((type) => type.toLowerCase() === used)
}

/** Whether git chose the subject, so that no convention applies to it. */
export const isWrittenByGit = (subject: string): boolean => WRITTEN_BY_GIT.test(subject)

export function messageStyle(subject: string, types: string[]): ScoredCommit['style'] {
  if (UNFINISHED.test(subject)) return 'wip'
  if (isConventional(subject, types)) return 'conventional'
  return isWrittenByGit(subject) ? 'git' : 'plain'
}
