// The one state machine behind every strategy. Nothing here touches the disk.
import { DOCUMENTS, type DocumentName, type Match, type Need, type Phase, STRATEGIES } from './strategies.ts'
import { type Axis, type Classification, GATES, type GateName, type Labels, type Task } from './task.ts'

/** What is so in the work tree now. */
export interface Facts {
  /** The documents that are written. */
  documents: DocumentName[]
  /** Whether the plan is still the one that the user approved. */
  approved: boolean
  /** Absent when git was not asked; no gate holds then. */
  tree?: string
}

type Course = Pick<Task, 'strategy' | 'classification'>

export const isGate = (need: Need): need is GateName => (GATES as readonly string[]).includes(need)
export const isDocument = (need: Need): need is DocumentName => (DOCUMENTS as readonly string[]).includes(need)

export const strategyFor = (labels: Labels): string =>
  Object.keys(STRATEGIES).find((name) => matchesAny(labels, STRATEGIES[name]?.for ?? [])) as string

export const phasesOf = ({ strategy, classification }: Course): Phase[] =>
  STRATEGIES[strategy]?.phases.filter(({ onlyFor }) => !onlyFor || matchesAny(classification, onlyFor)) ?? []

export const needsOf = (course: Course): Need[] => phasesOf(course).flatMap(({ needs = [] }) => needs)

export const phaseIndex = (task: Task): number => phasesOf(task).findIndex(({ name }) => name === task.phase)

/** What keeps the task in its phase. Earlier needs count too: a plan or a file may have changed since. */
export const unmet = (task: Task, facts: Facts): Need[] =>
  phasesOf(task)
    .slice(0, phaseIndex(task) + 1)
    .flatMap(({ needs = [] }) => needs.filter((need) => !holds(task, facts, need)))

export function holds(task: Task, facts: Facts, need: Need): boolean {
  if (need === 'approval') return facts.approved
  if (need === 'analysis') return task.analysis !== undefined
  if (isDocument(need)) return facts.documents.includes(need)
  const gate = task.gates[need]
  return gate !== undefined && gate.state !== 'failed' && (need === 'baseline' || gate.tree === facts.tree)
}

/** The task in its next phase, or done. While a need is unmet, the same task. */
export function advance(task: Task, facts: Facts): Task {
  if (unmet(task, facts).length > 0) return task
  const next = phasesOf(task)[phaseIndex(task) + 1]
  return next ? { ...task, status: 'in_progress', phase: next.name } : { ...task, status: 'done' }
}

/** The task after the approval phase, or as far towards that as its needs allow. */
export function passApproval(task: Task, facts: Facts): Task {
  const pending = phasesOf(task).slice(phaseIndex(task))
  const next = pending.some(({ needs }) => needs?.includes('approval')) ? advance(task, facts) : task
  return next === task ? task : passApproval(next, facts)
}

/** Why the project's files may not be edited now, if they may not. */
export function editLock(task: Task, facts: Facts): 'read-only' | Need | undefined {
  if (STRATEGIES[task.strategy]?.readOnly) return 'read-only'
  return phasesOf(task)
    .flatMap(({ beforeEdits, needs = [] }) => (beforeEdits ? needs : []))
    .find((need) => !holds(task, facts, need))
}

/** Whether nothing but the user's word is missing. */
export const awaitsApproval = (task: Task, facts: Facts): boolean => unmet(task, facts)[0] === 'approval'

/** The task in a higher class. It changes strategy only for one that asks all that the present one does. */
export function escalate(task: Task, classification: Classification, facts: Facts): Task {
  const kept = { strategy: task.strategy, classification }
  const selected = { strategy: strategyFor(classification), classification }
  const stricter = needsOf(kept).every((need) => needsOf(selected).includes(need))
  const adds = needsOf(selected).length > needsOf(kept).length
  return changeCourse(task, stricter && adds ? selected : kept, facts)
}

/** The task on another course. It goes back to the first phase whose need is open, and otherwise stays where it is. */
export function changeCourse(task: Task, course: Course, facts: Facts): Task {
  const moved = { ...task, ...course }
  const phases = phasesOf(moved)
  const open = phases.findIndex(({ needs = [] }) => needs.some((need) => !holds(moved, facts, need)))
  const [stays] = [phaseIndex(moved), open].filter((index) => index >= 0).sort((a, b) => a - b)
  return { ...moved, phase: (phases[stays ?? 0] as Phase).name }
}

const matchesAny = (labels: Labels, matches: Match[]): boolean =>
  matches.some((match) =>
    Object.entries<string[]>(match).every(([axis, values]) => values.includes(labels[axis as Axis])),
  )
