import type { Progress } from '../../agent/tasks/advance.ts'
import type { Analysis } from '../../agent/tasks/analyze.ts'
import type { Listed } from '../../agent/tasks/lifecycle.ts'
import { isGate, phaseIndex, phasesOf } from '../../agent/tasks/machine.ts'
import type { State } from '../../agent/tasks/state.ts'
import { AXES, type Axis, type GateResult, type Task } from '../../agent/tasks/task.ts'
import { lockOf, nextStep, phaseOf, runnable, statusOf } from '../../agent/tasks/wording.ts'
import { selfCommand } from '../../self-command.ts'
import { bold, cyan, dim, green, red, yellow } from '../../terminal/colour.ts'
import { pad, table, wrap as wrapTo } from '../../terminal/layout.ts'
import { safe, safeLines } from '../../terminal/safe.ts'

const MARKS: Record<GateResult['state'], string> = {
  passed: green('✔ passed'),
  failed: red('✖ failed'),
  'not-checked': yellow('! not checked'),
  waived: yellow('! waived'),
}

// Without a terminal the reader is an agent, which needs each path and command in one piece.
const wrap = (text: string, first = ''): string[] => wrapTo(text, first, process.stdout.isTTY ? undefined : 10_000)
const row = (label: string, text: string): string[] => wrap(text, `  ${dim(pad(label, 12))} `)
const isActive = ({ status }: Task): boolean => status === 'in_progress' || status === 'blocked'

export const taskJson = (state: State): object => ({
  ...state.task,
  status: statusOf(state),
  phases: phasesOf(state.task).map(({ name }) => name),
  approved: state.facts.approved,
  ...(isActive(state.task) && { next: nextStep(state), editsDenied: lockOf(state) }),
})

export function taskView(state: State, { draft = false } = {}): string[] {
  const { task, facts } = state
  const { classification, approval, analysis } = task
  const current = draft ? -1 : phaseIndex(task)
  const phases = phasesOf(task).map(({ name }, at) =>
    at === current ? bold(`[${name}]`) : at < current ? dim(name) : name,
  )
  return [
    ...wrap(bold(safe(task.title))),
    ...(draft ? [] : row('task', `${cyan(safe(task.id))} · ${statusOf(state).replace('_', ' ')}`)),
    ...(Object.keys(AXES) as Axis[]).flatMap((axis) =>
      row(axis, `${classification[axis]} ${dim(`· ${safe(classification.reasons[axis])}`)}`),
    ),
    ...row('strategy', task.strategy),
    ...row('phases', phases.join(' › ')),
    ...task.history.flatMap((entry) => row('history', safe(entry))),
    ...(analysis ? row('analysis', safe(analysis)) : []),
    ...(approval ? row('plan', `${approval.hash} approved${facts.approved ? '' : yellow(', and changed since')}`) : []),
    ...gatesView(task),
    ...(draft || !isActive(task) ? [] : nextView(state)),
  ]
}

/** The last result of each gate, with what it found. */
export const gatesView = ({ gates }: Task): string[] =>
  Object.entries(gates).flatMap(([name, { state, tree, summary, details }]) => [
    ...row(name, `${MARKS[state]} ${dim(`· ${safe(summary)} · tree ${tree.slice(0, 7)}`)}`),
    ...details.flatMap((detail) => wrap(safeLines(detail), '    ')),
  ])

export function progressView({ state, unmet, escalations }: Progress): string[] {
  const { task } = state
  const gated = unmet.length > 0 && unmet.every(isGate)
  const failed = gated && Object.values(task.gates).some((gate) => gate.state === 'failed')
  const advice = failed
    ? 'Fix this, and run `ccg task next` again. If it is mistaken or was so before, tell the user: they can waive it with /ccg:go waive.'
    : 'Files changed while the gates ran. Run `ccg task next` again.'
  return [
    ...escalations.flatMap((entry) => wrap(yellow(safe(entry)))),
    ...wrap(`${bold(`Phase ${phaseOf(task)}`)}${unmet.length > 0 ? red(` still needs: ${unmet.join(', ')}`) : ''}`),
    ...(gated ? gatesView(task) : []),
    ...(gated && task.status !== 'blocked' ? ['', ...wrap(typeable(advice), 'Next: ')] : nextView(state)),
  ]
}

export function analysisView({ state, opinions, skipped }: Analysis): string[] {
  const answered = opinions.some(({ failure }) => !failure)
  const advice = answered
    ? 'These are opinions: check them against the code.'
    : 'Think it through from both sides yourself.'
  return [
    ...(opinions.length === 0 ? wrap(`Outside analysis: ${state.task.analysis}.`) : []),
    ...opinions.flatMap(({ role, model, parts, failure }) => [
      ...wrap(`${bold(role)} ${dim(safe(model))}`),
      ...(failure
        ? row('No answer', red(safe(failure)))
        : parts.flatMap(([title, text]) => row(title, safeLines(text)))),
      '',
    ]),
    ...(skipped.length > 0 ? wrap(dim(`Not shown to them: ${safe(skipped.join(', '))}`)) : []),
    ...wrap(typeable(`${advice} Then run \`ccg task next\`.`)),
  ]
}

export const taskListView = (tasks: Listed[]): string[] => [
  ...table(
    tasks.flatMap((task) =>
      'problem' in task ? [] : [[cyan(safe(task.id)), task.status.replace('_', ' '), dim(task.strategy), task.phase]],
    ),
  ),
  ...tasks.flatMap((task) => ('problem' in task ? wrap(red(safe(task.problem))) : [])),
]

function nextView(state: State): string[] {
  const lock = lockOf(state)
  const text = `${nextStep(state)}${lock ? ` Edits are denied: ${lock}.` : ''}`
  return ['', ...wrap(safe(typeable(text)), 'Next: ')]
}

const typeable = (text: string): string => runnable(text, selfCommand())
