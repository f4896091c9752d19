import type { Workspace } from '../../config/load.ts'
import { type Passage, passGate } from '../../gate/gate.ts'
import { say } from '../../terminal/print.ts'
import { warn } from '../report-error.ts'
import { watched } from '../reviewing.ts'
import { bypassLine, summaryLine } from '../views/review-line.ts'

/** Takes what is staged through the gate and tells the user how it went. */
export async function gateCommit(workspace: Workspace): Promise<Passage> {
  const passage = await watched(workspace, (options) => passGate(workspace, options))
  const { outcome, reviewed, reason = '' } = passage
  if (reviewed && reviewed.review.verdict !== 'merge') {
    say(...(await import('../views/findings.ts')).findingsView(reviewed.review.findings))
  }
  warn(...(reviewed?.review.models?.warnings ?? []))
  if (reviewed) say(summaryLine(reviewed))
  if (outcome === 'forced' || outcome === 'skipped') say(bypassLine(outcome, reason))
  if (outcome === 'blocked') say(...(await import('../views/blocked.ts')).blockedView(reason, reviewed?.review))
  warn(...passage.warnings)
  return passage
}
