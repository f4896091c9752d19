import type { Workspace } from '../../config/load.ts'
import { CcgError, EXIT, type ExitCode } from '../../errors.ts'
import { commitStaged, stageForCommit } from '../../gate/commit.ts'
import { guardsCommits } from '../../install/hooks-path.ts'
import { type Branches, refuseOtherWorktree, targetTips } from '../../merge/branch/checks.ts'
import { previewMerge } from '../../merge/branch/dry-run.ts'
import { mergeBranch } from '../../merge/branch/merge.ts'
import type { Review } from '../../records/review.ts'
import { reviewChange } from '../../review/review.ts'
import { isEmpty, rangeTarget, stagedTarget, type Target } from '../../review/target.ts'
import { printJson, say } from '../../terminal/print.ts'
import type { Invocation } from '../command.ts'
import { messageFrom } from '../options.ts'
import { warn } from '../report-error.ts'
import { watched } from '../reviewing.ts'
import { progress } from '../views/merge.ts'
import { reviewView } from '../views/review.ts'
import { summaryLine } from '../views/review-line.ts'
import { finish, prepare } from './merge.ts'

export async function run(invocation: Invocation): Promise<ExitCode> {
  const { target, message } = readWords(invocation)
  const { workspace, branches } = await prepare(invocation, target)
  const { repo, settings } = workspace
  if (settings.get('CCG_MERGE_DRY_RUN')) {
    progress.step('A dry run reviews nothing: ccg review')
    return finish(invocation, await previewMerge(workspace, branches, progress, true))
  }
  refuseOtherWorktree(repo, branches)
  const branchSoFar = wholeBranch(workspace, branches)
  const staged = stageForCommit(workspace)
  const change = stagedTarget(staged)
  const hookReports = !isEmpty(change) && guardsCommits(repo)
  const review = await reviewOf(workspace, isEmpty(change) ? branchSoFar : change, hookReports)
  if (review && review.verdict !== 'merge') {
    if (invocation.flag('json'))
      printJson({ review, source: branches.source, target: branches.target, state: 'blocked' })
    const problem = `The verdict is ${review.verdict}, so nothing was committed or merged.`
    throw new CcgError('blocked', problem, 'Fix what was found, or if it is not a fault: ccg dismiss ID')
  }
  if (!isEmpty(change)) {
    const status = await commitStaged(repo, staged, message, '--quiet')
    if (status !== 0) return status === 1 ? EXIT.blocked : EXIT.failed
  }
  return finish(invocation, await mergeBranch(workspace, branches, progress), { review })
}

// A lone word that could be a branch is the target: a mistyped one must not become a message.
function readWords(invocation: Invocation): { target?: string; message?: string } {
  const [first, second] = invocation.args
  const [target, message] = second === undefined && /[\s:]/.test(first ?? '') ? [undefined, first] : [first, second]
  return { target, message: messageFrom(invocation, message) }
}

const wholeBranch = ({ repo }: Workspace, branches: Branches): Target =>
  rangeTarget(repo, `${targetTips(repo, branches).tip}..HEAD`)

async function reviewOf(workspace: Workspace, target: Target, hookReports: boolean): Promise<Review | undefined> {
  if (isEmpty(target)) return undefined
  const reviewed = await watched(workspace, (options) => reviewChange(workspace, target, options))
  if (reviewed.review.verdict !== 'merge') say(...reviewView(reviewed))
  else if (!hookReports) say(summaryLine(reviewed))
  warn(...(reviewed.review.models?.warnings ?? []), ...reviewed.warnings)
  return reviewed.review
}
