// Moves the active task on: measures its change, runs the gates that are due, and asks the machine.
import type { Workspace } from '../../config/load.ts'
import { CcgError } from '../../errors.ts'
import type { Repo } from '../../git/repo.ts'
import type { Target } from '../../review/target.ts'
import { digest } from '../../text.ts'
import { changeOf, filesOf } from './change.ts'
import { releaseClaims } from './claims.ts'
import { grow } from './growth.ts'
import { noteState } from './loops.ts'
import { advance, awaitsApproval, isGate, needsOf, unmet } from './machine.ts'
import { planProblem } from './plan.ts'
import { closeTask } from './report.ts'
import { requireState, type State } from './state.ts'
import { update } from './store.ts'
import type { Need } from './strategies.ts'
import type { GateName } from './task.ts'

export interface Progress {
  state: State
  /** What kept the task in its phase. */
  unmet: Need[]
  /** The escalations on the way. */
  escalations: string[]
  /** Once it is done. */
  report?: string
}

/** Leaves the present phase if its needs are met; with `toEnd`, each further one too. */
export async function advanceTask(workspace: Workspace, toEnd: boolean): Promise<Progress> {
  const { repo } = workspace
  const { history, phase, strategy } = requireState(repo).task
  let { state, change } = await measure(repo)
  const outcome = (open: Need[], report?: string): Progress => ({
    state,
    unmet: open,
    escalations: state.task.history.slice(history.length),
    report,
  })
  const open = (): Need[] => unmet(state.task, { ...state.facts, tree: change.tree })
  // The agent has yet to hear of the phase that an escalation led to.
  if (!toEnd && (state.task.phase !== phase || state.task.strategy !== strategy)) return outcome(open())

  do {
    if (open().length > 0 && open().every(isGate)) {
      state = await check(workspace, state, open().filter(isGate), change)
      change = changeOf(repo, state.task)
    }
    if (open().length > 0) {
      const fingerprint = digest([state.plan, open(), change.tree], 16)
      if (!awaitsApproval(state.task, state.facts)) state = await noteState(state, 'attempts', fingerprint)
      return outcome(open())
    }
    const problem = state.task.phase === 'plan' ? planProblem(repo, state.plan) : undefined
    if (problem) throw new CcgError('blocked', problem)
    const next = advance(state.task, { ...state.facts, tree: change.tree })
    if (next.status === 'done') {
      const closed = await closeTask(state, change)
      state = closed.state
      return outcome([], closed.report)
    }
    state = update(repo, ({ task, facts }) => advance(task, { ...facts, tree: change.tree }))
  } while (toEnd)
  return outcome([])
}

/** Runs the task's gates afresh, whatever its phase. */
export async function checkTask(workspace: Workspace): Promise<State> {
  const { state, change } = await measure(workspace.repo)
  const gates = needsOf(state.task).filter((need): need is GateName => isGate(need) && need !== 'baseline')
  if (gates.length === 0) throw new CcgError('usage', `This task (${state.task.strategy}) has no gates.`)
  return check(workspace, state, gates, change)
}

// The lead runs these commands once its builders have returned.
async function measure(repo: Repo): Promise<{ state: State; change: Target }> {
  const state = requireState(repo)
  releaseClaims(repo)
  const change = changeOf(repo, state.task)
  const files = await filesOf(change)
  return { change, state: grow(state, files) === state.task ? state : update(repo, (now) => grow(now, files)) }
}

async function check(workspace: Workspace, { task }: State, names: GateName[], change: Target): Promise<State> {
  const results = await (await import('./gates/run.ts')).runGates(workspace, task, names, change)
  return update(workspace.repo, (now) => {
    if (now.task.id !== task.id) throw new CcgError('failed', `The task ${task.id} was set aside while its gates ran.`)
    return { ...now.task, gates: { ...now.task.gates, ...results } }
  })
}
