import { EXIT, type ExitCode } from '../../errors.ts'
import { withdrawClearance } from '../../gate/clearance.ts'
import { issueTicket } from '../../gate/ticket.ts'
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
  return EXIT.pass
}
