import { existsSync } from 'node:fs'
import type { Workspace } from '../../config/load.ts'
import { EXIT, type ExitCode } from '../../errors.ts'
import { writeAtomic } from '../../files.ts'
import { withdrawClearance } from '../../gate/clearance.ts'
import { issueTicket } from '../../gate/ticket.ts'
import { operationUnderWay } from '../../git/operation.ts'
import { sharedState } from '../../git/repo.ts'
import { ambientHint } from '../../providers/choice.ts'
import { dim } from '../../terminal/colour.ts'
import { say } from '../../terminal/print.ts'
import { asTyped } from '../as-typed.ts'
import { openWorkspace } from '../workspace.ts'
import { gateCommit } from './gate-commit.ts'
import { jobsPass } from './run-jobs.ts'

export async function run(args: string[]): Promise<ExitCode> {
  const workspace = await openWorkspace()
  // The shim found that it no longer holds.
  withdrawClearance(workspace.repo)
  if (!(await jobsPass(workspace, 'pre-commit', args))) return EXIT.blocked
  const { outcome, target } = await gateCommit(workspace)
  if (outcome === 'blocked') return EXIT.blocked
  issueTicket(workspace.repo, target.tree)
  if (operationUnderWay(workspace.repo) === 'merge' && workspace.repo.env.ccg_merge !== 'examined') {
    await (await import('./report-merge.ts')).reportStoppedMerge(workspace, target.tree)
  }
  hintOnce(workspace)
  return EXIT.pass
}

// Once in a clone, because a passing commit prints one line.
function hintOnce({ repo, settings }: Workspace): void {
  const hint = ambientHint(settings)
  const marker = sharedState(repo, 'hinted')
  if (!hint || existsSync(marker)) return
  say(dim(asTyped(hint)))
  writeAtomic(marker, '')
}
