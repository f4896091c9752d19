// A task, as task.json holds it.

const TYPES = ['feature', 'bugfix', 'refactor', 'performance', 'research', 'review', 'git-action'] as const
/** Smallest first. */
export const SIZES = ['S', 'M', 'L', 'XL'] as const
const DOMAINS = ['frontend', 'backend', 'fullstack', 'infra'] as const
/** Lowest first. */
export const RISKS = ['low', 'medium', 'high'] as const
export const AXES = { type: TYPES, size: SIZES, domain: DOMAINS, risk: RISKS }

export const STATUSES = ['in_progress', 'blocked', 'paused', 'done', 'abandoned'] as const
/** All but `baseline`, which is taken before the work, hold for one tree only. */
export const GATES = ['baseline', 'change', 'quality', 'security', 'cross-review'] as const
export const GATE_STATES = ['passed', 'failed', 'not-checked', 'waived'] as const

export const VERSION = 1
export const TASKS_FOLDER = '.ccg/tasks'

export type Axis = keyof typeof AXES
export type Labels = { [Name in Axis]: (typeof AXES)[Name][number] }
export type GateName = (typeof GATES)[number]

export interface Classification extends Labels {
  reasons: Record<Axis, string>
}

export interface GateResult {
  state: (typeof GATE_STATES)[number]
  tree: string
  /** What really ran. */
  summary: string
  details: string[]
}

export interface Approval {
  /** Of the plan. */
  hash: string
  by: 'prompt' | 'terminal'
  at: string
}

export interface Task {
  version: typeof VERSION
  /** The name of its folder. */
  id: string
  title: string
  /** Redacted. */
  request: string
  classification: Classification
  strategy: string
  status: (typeof STATUSES)[number]
  phase: string
  /** The project's stack, in a line. */
  project: string
  /** The files and folders that the request names. */
  paths: string[]
  /** The commit that was checked out at the start. */
  head?: string
  approval?: Approval
  /** Who answered `task analyze`, or why nobody did. */
  analysis?: string
  gates: Partial<Record<GateName, GateResult>>
  /** The highest class that the diff has shown, so that a class lowered by the user is not raised for it again. */
  reached: Pick<Labels, 'size' | 'risk'>
  /** Each escalation and override. */
  history: string[]
  createdAt: string
  updatedAt: string
}

/** A file in a task's folder, from the root of the work tree. */
export const taskPath = ({ id }: Pick<Task, 'id'>, name: string): string => `${TASKS_FOLDER}/${id}/${name}`

export const isLarger = (a: Labels['size'], b: Labels['size']): boolean => SIZES.indexOf(a) > SIZES.indexOf(b)
