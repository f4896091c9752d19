import type { CheckName } from '../../config/jobs-shape.ts'
import { plural } from '../../text.ts'
import type { HookCall, Outcome } from '../job.ts'
import type { Step } from '../plan.ts'
import { conventionalCommit, protectedBranch } from './commit.ts'
import { caseCollision, shebang } from './index-checks.ts'
import { finalNewline, lineEndings, trailingWhitespace } from './text.ts'

/** Each returns one line for each problem. */
const CHECKS: Record<CheckName, (call: HookCall, step: Step) => string[]> = {
  'trailing-whitespace': trailingWhitespace,
  'final-newline': finalNewline,
  'line-endings': lineEndings,
  'case-collision': caseCollision,
  shebang,
  'protected-branch': protectedBranch,
  'conventional-commit': conventionalCommit,
}

export const opensFiles = (check: CheckName): boolean =>
  !['case-collision', 'protected-branch', 'conventional-commit'].includes(check)

export function runCheck(call: HookCall, step: Step): Outcome {
  const problems = CHECKS[step.job.config.check as CheckName](call, step)
  return { failure: problems.length > 0 ? plural(problems.length, 'problem') : undefined, output: problems.join('\n') }
}
