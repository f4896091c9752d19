import { EXIT, type ExitCode } from '../../errors.ts'
import { decide } from '../../gate/decide.ts'
import { chooseTarget, recallFullReview } from '../../review/requested.ts'
import { reviewAnew } from '../../review/review.ts'
import { print, printJson } from '../../terminal/print.ts'
import type { Invocation } from '../command.ts'
import { offerProviders } from '../offer-providers.ts'
import { warn } from '../report-error.ts'
import { clearForCommit, watched } from '../reviewing.ts'
import { reviewView } from '../views/review.ts'
import { openWorkspace } from '../workspace.ts'

const NOTHING = { verdict: 'merge', classification: 'RULES-ONLY', mode: 'cost', risk: { score: 0, reasons: [] } }

export async function run({ flag, option }: Invocation): Promise<ExitCode> {
  let workspace = await openWorkspace()
  const target = chooseTarget(workspace, { staged: flag('staged'), worktree: flag('worktree'), range: option('range') })
  if (!target) {
    if (flag('json')) printJson({ ...NOTHING, reviewers: [], skipped: [], findings: [], files: [] })
    else print('Nothing to review.')
    return EXIT.pass
  }
  if (!workspace.settings.get('CCG_GATE_OFFLINE')) workspace = await offerProviders(workspace, !flag('json'))
  const reviewed =
    (await recallFullReview(workspace, target)) ??
    (await watched(workspace, (options) => reviewAnew(workspace, target, options)))
  const { review, warnings } = reviewed
  if (flag('json')) printJson(review)
  else print(...reviewView(reviewed))
  warn(...(review.models?.warnings ?? []), ...warnings)
  if (decide(workspace.settings, review)) return EXIT.blocked
  if (warnings.length === 0) await clearForCommit(workspace, review)
  return EXIT.pass
}
