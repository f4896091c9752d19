import { stripVTControlCharacters } from 'node:util'
import type { Workspace } from '../../config/load.ts'
import { CcgError, EXIT, type ExitCode } from '../../errors.ts'
import { grantClearance } from '../../gate/clearance.ts'
import { decide } from '../../gate/decide.ts'
import type { Repo } from '../../git/repo.ts'
import type { Review } from '../../records/review.ts'
import { reviewOnRecord } from '../../review/on-record.ts'
import { reviewAnew, reviewChange } from '../../review/review.ts'
import { isEmpty, nearestTarget, rangeTarget, stagedTarget, type Target, worktreeTarget } from '../../review/target.ts'
import { print, printJson } from '../../terminal/print.ts'
import type { Invocation } from '../command.ts'
import { warn } from '../report-error.ts'
import { reviewView } from '../views/review.ts'
import { summaryLine } from '../views/review-line.ts'
import { openWorkspace } from '../workspace.ts'

const NOTHING = { verdict: 'merge', classification: 'RULES-ONLY', mode: 'cost', risk: { score: 0, reasons: [] } }

export async function run(invocation: Invocation): Promise<ExitCode> {
  const workspace = await openWorkspace()
  const target = chooseTarget(workspace.repo, invocation)
  if (!target || isEmpty(target)) {
    if (invocation.flag('json')) printJson({ ...NOTHING, reviewers: [], skipped: [], findings: [], files: [] })
    else print('Nothing to review.')
    return EXIT.pass
  }
  const reviewed = await (workspace.settings.get('CCG_NO_CACHE') ? reviewAnew : reviewChange)(workspace, target)
  const { review, warnings } = reviewed
  if (invocation.flag('json')) printJson(review)
  else print(...reviewView(reviewed))
  warn(...warnings)
  if (decide(workspace.settings, review)) return EXIT.blocked
  if (warnings.length === 0) clearForCommit(workspace, review)
  return EXIT.pass
}

function chooseTarget(repo: Repo, { flag, option }: Invocation): Target | undefined {
  if (['staged', 'worktree', 'range'].filter(flag).length > 1) {
    throw new CcgError('usage', 'Choose one of --staged, --worktree and --range.')
  }
  const range = option('range')
  if (range !== undefined) return rangeTarget(repo, range)
  if (flag('worktree')) return worktreeTarget(repo)
  return flag('staged') ? stagedTarget(repo) : nearestTarget(repo)
}

// Only for a verdict of which the commit would print just the one line.
function clearForCommit(workspace: Workspace, review: Review): void {
  if (review.verdict !== 'merge' || !reviewOnRecord(workspace, review)) return
  grantClearance(workspace.repo, review, stripVTControlCharacters(summaryLine({ review, reused: true })))
}
