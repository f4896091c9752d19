import type { Workspace } from '../../config/load.ts'
import { CcgError, EXIT, type ExitCode } from '../../errors.ts'
import { decide } from '../../gate/decide.ts'
import { type Reviewed, recallReview, reviewAnew } from '../../review/review.ts'
import { isEmpty, nearestTarget, rangeTarget, stagedTarget, type Target, worktreeTarget } from '../../review/target.ts'
import { print, printJson } from '../../terminal/print.ts'
import type { Invocation } from '../command.ts'
import { offerProviders } from '../offer-providers.ts'
import { warn } from '../report-error.ts'
import { clearForCommit, watched } from '../reviewing.ts'
import { reviewView } from '../views/review.ts'
import { openWorkspace } from '../workspace.ts'

const NOTHING = { verdict: 'merge', classification: 'RULES-ONLY', mode: 'cost', risk: { score: 0, reasons: [] } }

export async function run(invocation: Invocation): Promise<ExitCode> {
  let workspace = await openWorkspace()
  const target = chooseTarget(workspace, invocation)
  if (!target || isEmpty(target)) {
    if (invocation.flag('json')) printJson({ ...NOTHING, reviewers: [], skipped: [], findings: [], files: [] })
    else print('Nothing to review.')
    return EXIT.pass
  }
  if (!workspace.settings.get('CCG_GATE_OFFLINE')) workspace = await offerProviders(workspace, !invocation.flag('json'))
  const reviewed = await fullReview(workspace, target)
  const { review, warnings } = reviewed
  if (invocation.flag('json')) printJson(review)
  else print(...reviewView(reviewed))
  warn(...(review.models?.warnings ?? []), ...warnings)
  if (decide(workspace.settings, review)) return EXIT.blocked
  if (warnings.length === 0) await clearForCommit(workspace, review)
  return EXIT.pass
}

// Whoever asks for a review wants all of it, so the models are asked again for whatever they left open.
async function fullReview(workspace: Workspace, target: Target): Promise<Reviewed> {
  const recalled = workspace.settings.get('CCG_NO_CACHE') ? undefined : await recallReview(workspace, target)
  if (recalled && recalled.review.models?.complete !== false) return recalled
  return watched(workspace, (options) => reviewAnew(workspace, target, options))
}

function chooseTarget({ repo, settings }: Workspace, { flag, option }: Invocation): Target | undefined {
  if (['staged', 'worktree', 'range'].filter(flag).length > 1) {
    throw new CcgError('usage', 'Choose one of --staged, --worktree and --range.')
  }
  const range = option('range')
  if (range !== undefined) return rangeTarget(repo, range)
  if (flag('worktree')) return worktreeTarget(repo)
  return flag('staged') || settings.get('CCG_DIFF_CACHED_ONLY') ? stagedTarget(repo) : nearestTarget(repo)
}
