// What only a person may decide about a task. No flag or pipe stands in for the terminal.
import { approvePlan, planHash, requireFailedGates, requirePlan, waiveGates } from '../agent/tasks/approval.ts'
import { requireState, type State } from '../agent/tasks/state.ts'
import { CcgError } from '../errors.ts'
import type { Repo } from '../git/repo.ts'
import { confirm } from '../terminal/ask.ts'
import { say } from '../terminal/print.ts'
import { safeLines } from '../terminal/safe.ts'
import { gatesView } from './views/task.ts'

export async function approve(repo: Repo): Promise<State> {
  const state = requireState(repo)
  requirePlan(state)
  const hash = planHash(state.plan)
  await requireYes('approve', [safeLines(state.plan)], `Approve this plan (${hash})?`)
  return approvePlan(repo, 'terminal', hash)
}

export async function waive(repo: Repo): Promise<State> {
  const { task } = requireState(repo)
  await requireYes('waive', gatesView(task), `Let ${requireFailedGates(task).join(' and ')} through?`)
  return waiveGates(repo)
}

async function requireYes(action: string, subject: string[], question: string): Promise<void> {
  if (process.stderr.isTTY) say(...subject, '')
  const answer = await confirm(question)
  if (answer === undefined) {
    const hint = `Or type to the agent: /ccg:go ${action}`
    throw new CcgError('usage', `Only a person can ${action}, and this is no terminal.`, hint)
  }
  if (!answer) throw new CcgError('blocked', 'Nothing was changed.')
}
