// Reached only from the user's own prompt, or after a yes in a terminal.
import { CcgError } from '../../errors.ts'
import type { Repo } from '../../git/repo.ts'
import { digest } from '../../text.ts'
import { needsOf, passApproval } from './machine.ts'
import { planProblem } from './plan.ts'
import { requireState, type State } from './state.ts'
import { save, update } from './store.ts'
import { type Approval, type GateName, type Task, taskPath } from './task.ts'

export const planHash = (plan: string): string => digest([plan], 12)

/** Throws unless the task has a plan that can be approved. */
export function requirePlan({ repo, task, plan }: State): void {
  if (!needsOf(task).includes('approval'))
    throw new CcgError('usage', `This task (${task.strategy}) needs no approval.`)
  if (!plan) throw new CcgError('usage', `There is no plan yet in ${taskPath(task, 'plan.md')}.`)
  const problem = planProblem(repo, plan)
  if (problem) throw new CcgError('blocked', problem)
}

/** Approves the plan as it stands. With `seen`, only if its hash starts so. */
export function approvePlan(repo: Repo, by: Approval['by'], seen = ''): State {
  const state = requireState(repo)
  requirePlan(state)
  const hash = planHash(state.plan)
  if (!hash.startsWith(seen)) throw new CcgError('blocked', `The plan has changed: its hash is now ${hash}.`)
  const approved: Task = { ...state.task, status: 'in_progress', approval: { hash, by, at: new Date().toISOString() } }
  const task = passApproval(approved, { ...state.facts, approved: true })
  return save(repo, { task, approvedPlan: state.plan }, state.task)
}

export function requireFailedGates({ gates }: Task): GateName[] {
  const failed = (Object.keys(gates) as GateName[]).filter((name) => gates[name]?.state === 'failed')
  if (failed.length === 0) throw new CcgError('usage', 'No gate has failed.')
  return failed
}

/** Lets the failed gates through, for the tree that they failed on. */
export const waiveGates = (repo: Repo): State =>
  update(repo, ({ task }) => {
    const waived = requireFailedGates(task).map((name) => [name, { ...task.gates[name], state: 'waived' }])
    return { ...task, status: 'in_progress', gates: { ...task.gates, ...Object.fromEntries(waived) } }
  })
