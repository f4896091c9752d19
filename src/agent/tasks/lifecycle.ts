// Starting, pausing and resuming tasks, and what only the user may decide.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { CcgError, messageOf } from '../../errors.ts'
import { listFolder } from '../../files.ts'
import { resolveRevision } from '../../git/objects.ts'
import type { Repo } from '../../git/repo.ts'
import { didYouMean } from '../../nearest.ts'
import { redact } from '../../secrets/redact.ts'
import { classify } from './classify/classify.ts'
import { readProject } from './classify/project.ts'
import { forgetRepeats } from './loops.ts'
import { changeCourse, phasesOf, strategyFor } from './machine.ts'
import { CHOSEN, type Overrides } from './overrides.ts'
import { activeState, type State, stateOf } from './state.ts'
import { keptRecords, save, update } from './store.ts'
import { type Axis, TASKS_FOLDER, type Task, VERSION } from './task.ts'
import { readTaskFile } from './task-file.ts'
import { labelsOf } from './wording.ts'

export type Listed = Task | { id: string; problem: string }

const LONGEST_REQUEST = 50_000
const [LONGEST_TITLE, LONGEST_ID, MOST_PATHS] = [100, 32, 50]
const FILLER = /^(a|an|the|to|of|in|on|for|and|please|can|could|you|i|we|redacted)$/

/** The task that a request would become. Nothing is written. */
export function draftTask(repo: Repo, typed: string, { strategy: forced, ...labels }: Overrides): Task {
  if (!/[\p{L}\d]/u.test(typed)) throw new CcgError('usage', 'A task needs a request, in words.')
  if (typed.length > LONGEST_REQUEST) {
    throw new CcgError(
      'usage',
      `The request is over ${LONGEST_REQUEST} characters.`,
      'Put it in a file, and name that.',
    )
  }
  const request = redact(typed.trim())
  const project = readProject(repo, request)
  const classification = classify(request, project, labels)
  const strategy = forced ?? strategyFor(classification)
  const title = [...(request.split(/\r?\n/)[0] as string)].slice(0, LONGEST_TITLE).join('')
  const now = new Date().toISOString()
  return {
    version: VERSION,
    id: freeId(repo, title),
    title,
    request,
    classification,
    strategy,
    status: 'in_progress',
    phase: phasesOf({ strategy, classification })[0]?.name as string,
    project: project.stack.join(', '),
    paths: project.named.slice(0, MOST_PATHS),
    head: resolveRevision(repo, 'HEAD'),
    gates: {},
    reached: { size: 'S', risk: labels.risk ? 'high' : 'low' },
    history: forced ? [`The strategy ${forced} was ${CHOSEN}.`] : [],
    createdAt: now,
    updatedAt: now,
  }
}

export function startTask(repo: Repo, task: Task): State {
  refuseSecond(activeState(repo))
  return save(repo, { task })
}

export const stopTask = (repo: Repo, status: 'paused' | 'abandoned'): State =>
  update(repo, ({ task }) => ({ ...task, status }))

/** Takes up a task: the active one, one that was paused here, or one that only its task.json knows. */
export function resumeTask(repo: Repo, wanted?: string): State {
  const active = activeState(repo)
  if (active && (wanted ?? active.task.id) === active.task.id) {
    forgetRepeats(repo)
    return update(repo, ({ task }) => ({ ...task, status: 'in_progress' }))
  }
  refuseSecond(active)
  const tasks = listTasks(repo)
  const id = wanted ?? tasks.find((task) => 'status' in task && !isOver(task))?.id
  const ids = tasks.map((task) => task.id)
  if (id === undefined) throw new CcgError('usage', 'No task is waiting to be resumed.')
  if (!ids.includes(id)) throw new CcgError('usage', `No task is called "${id}".`, ...didYouMean(id, ids))

  const kept = keptRecords(repo).find(({ task }) => task.id === id)
  const task = kept?.task ?? distrusted(repo, readTaskFile(repo, id) as Task)
  if (isOver(task)) throw new CcgError('usage', `The task ${id} is ${task.status}.`, 'Start a new one.')
  return save(repo, { ...kept, task: { ...task, status: 'in_progress' } }, kept?.task)
}

/** The user's own labels or strategy. */
export const overrideTask = (repo: Repo, { strategy, ...labels }: Overrides): State =>
  update(repo, ({ task, facts }) => {
    const reasons = { ...task.classification.reasons }
    for (const axis of Object.keys(labels) as Axis[]) reasons[axis] = CHOSEN
    const classification = { ...task.classification, ...labels, reasons }
    const moved = changeCourse(task, { strategy: strategy ?? strategyFor(classification), classification }, facts)
    const history = [...task.history, `Set by hand to ${labelsOf(classification)}, ${moved.strategy}.`]
    return { ...moved, history, reached: { ...task.reached, ...(labels.risk && { risk: 'high' }) } }
  })

/** Every task that this work tree knows, the latest first. */
export function listTasks(repo: Repo): Listed[] {
  const own = [activeState(repo) ?? [], keptRecords(repo)].flat().map(({ task }) => task)
  const others = listFolder(join(repo.root, TASKS_FOLDER))
    .filter((id) => !own.some((task) => task.id === id))
    .flatMap((id): Listed | Listed[] => {
      try {
        const task = readTaskFile(repo, id)
        return task ? { ...task, status: isOver(task) ? task.status : 'paused' } : []
      } catch (error) {
        return { id, problem: messageOf(error) }
      }
    })
  const time = (task: Listed): number => ('updatedAt' in task ? Date.parse(task.updatedAt) : 0)
  return [...own, ...others].sort((a, b) => time(b) - time(a))
}

const isOver = ({ status }: Task): boolean => status === 'done' || status === 'abandoned'

// Anyone may have written the file, so what it says was approved or checked counts for nothing.
function distrusted(repo: Repo, { approval: _, analysis: __, ...written }: Task): Task {
  const history = [...written.history, 'Taken up from task.json, without its approval and gate results.']
  const task: Task = { ...written, gates: {}, reached: { size: 'S', risk: 'low' }, history }
  const course = { strategy: strategyFor(task.classification), classification: task.classification }
  return changeCourse(task, course, stateOf(repo, { task: { ...task, ...course } }).facts)
}

function refuseSecond(active: State | undefined): void {
  if (!active) return
  const hints = ['Finish it: ccg task finish', 'Or set it aside: ccg task pause']
  throw new CcgError('usage', `The task ${active.task.id} is active.`, ...hints)
}

function freeId(repo: Repo, title: string): string {
  const words = (title.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).filter((word) => !FILLER.test(word))
  const whole = [...words.join('-')]
  const cut = whole.slice(0, LONGEST_ID + 1).join('')
  const slug = (whole.length > LONGEST_ID ? cut.replace(/-[^-]*$/, '') : cut) || 'task'
  const kept = [activeState(repo) ?? [], keptRecords(repo)].flat().map(({ task }) => task.id)
  for (let count = 1; ; count++) {
    const id = count === 1 ? slug : `${slug}-${count}`
    if (!kept.includes(id) && !existsSync(join(repo.root, TASKS_FOLDER, id))) return id
  }
}
