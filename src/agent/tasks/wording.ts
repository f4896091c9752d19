// What the agent is told about its task.
import { awaitsApproval, editLock, isDocument, phaseIndex, phasesOf, unmet } from './machine.ts'
import type { State } from './state.ts'
import { tagged } from './tagged.ts'
import { type Labels, type Task, taskPath } from './task.ts'

export const APPROVE_HINT = 'type "approve" to the agent, or run `ccg task approve` in a terminal'

/** Text with each `ccg COMMAND` as it can be run. A hook cannot know the PATH of the agent's shell, so it names git's alias. */
export const runnable = (text: string, program = 'git ccg'): string => text.replaceAll('`ccg ', `\`${program} `)

export const labelsOf = ({ type, size, domain, risk }: Labels): string => `${type}, ${size}, ${domain}, ${risk} risk`

export const statusOf = ({ task, facts }: State): string =>
  task.status === 'in_progress' && awaitsApproval(task, facts) ? 'awaiting_approval' : task.status

export const phaseOf = (task: Task): string => `${phaseIndex(task) + 1}/${phasesOf(task).length} ${task.phase}`

/** What to do now, and the command that follows it. */
export function nextStep(state: State): string {
  const { task, facts, approvedPlan } = state
  if (task.status === 'blocked') return 'Stop: the last attempts changed nothing. Tell the user what is in the way.'
  if (awaitsApproval(task, facts)) {
    const changed = approvedPlan === undefined ? '' : 'The plan has changed since it was approved. '
    return `${changed}Show the user ${taskPath(task, 'plan.md')}, and stop. Only they can approve: they ${APPROVE_HINT}.`
  }
  const phases = phasesOf(task)
  const { step = '', needs = [] } = phases[phaseIndex(task)] ?? {}
  const files = [...new Set([...needs, ...unmet(task, facts)])].filter(isDocument).map((name) => taskPath(task, name))
  return [
    step,
    files.length > 0 && `It goes in ${files.join(' and ')}.`,
    needs.includes('analysis') && task.analysis === undefined && 'Run `ccg task analyze FILE...` with the key files.',
    needs.includes('plan.md') && 'For parallel builders, add "## Subtasks" with lines `- name: file, folder/, glob`.',
    'Then run `ccg task next`.',
  ]
    .filter(Boolean)
    .join(' ')
}

/** Why edits are denied now, if they are. */
export function lockOf({ task, facts }: State): string | undefined {
  const lock = editLock(task, facts)
  if (lock === 'read-only') return `${task.strategy} changes no files; end it with \`ccg task finish\` first`
  if (lock === 'approval') return 'the user has not approved the plan as it stands'
  return lock && 'the state before the change is not on record yet'
}

/** The block that each turn gets. */
export function stateBlock(state: State, ...warnings: (string | undefined)[]): string {
  const { task } = state
  const lock = lockOf(state)
  const lines = [
    `Task: ${task.id} (${statusOf(state)})`,
    `Strategy: ${task.strategy}`,
    `Phase: ${phaseOf(task)}`,
    `Next: ${nextStep(state)}`,
    lock && `Edits are denied: ${lock}.`,
    ...warnings.map((warning) => warning && `Warning: ${warning}`),
  ]
  return tagged('ccg-state', runnable(lines.filter(Boolean).join('\n')))
}

export const driftWarning = (problem: string | undefined): string | undefined =>
  problem && `${problem} The task goes on from the guard's own record; \`ccg task resume\` writes the file anew.`

/** A line for each gate that has run. */
export const gateLines = ({ gates }: Task): string[] =>
  Object.entries(gates).flatMap(([name, { state, summary, details }]) => [
    `${name}: ${state} (${summary})`,
    ...(state === 'failed' ? details.map((detail) => `  ${detail}`) : []),
  ])
