import { lstatSync } from 'node:fs'
import { join } from 'node:path'
import { CcgError } from '../../errors.ts'
import { readText } from '../../files.ts'
import type { Repo } from '../../git/repo.ts'
import { asJsonFile } from '../../text.ts'
import { recordPath } from './active.ts'
import { type Facts, isDocument, needsOf } from './machine.ts'
import type { DocumentName } from './strategies.ts'
import { type Task, taskPath, VERSION } from './task.ts'

export interface TaskRecord {
  task: Task
  /** The text behind the approval's hash. Comparing it spares each tool call the loading of node:crypto. */
  approvedPlan?: string
  /** Once it is done. */
  report?: string
}

export interface State extends TaskRecord {
  repo: Repo
  facts: Facts
  /** Empty until it is written. */
  plan: string
}

/** The active task and the facts around it, read without git. */
export function activeState(repo: Repo): State | undefined {
  const record = readRecord(recordPath(repo))
  return record && stateOf(repo, record)
}

export function requireState(repo: Repo): State {
  const state = activeState(repo)
  if (state) return state
  throw new CcgError('usage', 'No task is active.', 'Start one: ccg task start "REQUEST"', 'Or see: ccg task list')
}

export function stateOf(repo: Repo, { task, approvedPlan }: TaskRecord): State {
  const plan = readDocument(repo, task, 'plan.md')
  const documents = needsOf(task)
    .filter(isDocument)
    .filter((name) => (name === 'plan.md' ? plan : readDocument(repo, task, name)))
  return { repo, task, approvedPlan, plan, facts: { documents, approved: plan === approvedPlan } }
}

export function readRecord(path: string): TaskRecord | undefined {
  const text = readText(path)
  if (text === undefined) return undefined
  try {
    const record: TaskRecord = JSON.parse(text)
    if (record.task.version === VERSION) return record
  } catch {
    // Reported below.
  }
  const hint = 'Delete it, then take the task up from its task.json: ccg task resume ID'
  throw new CcgError('failed', `${path} is damaged, or from another version.`, hint)
}

/** Line endings and ticked boxes change nothing that was approved. A link, which could lead anywhere, is not read. */
export function readDocument(repo: Repo, task: Task, name: DocumentName | 'analysis.md'): string {
  const file = join(repo.root, taskPath(task, name))
  if (!lstatSync(file, { throwIfNoEntry: false })?.isFile()) return ''
  return (readText(file) ?? '')
    .replaceAll('\r\n', '\n')
    .replace(/^([ \t]*(?:[-*+]|\d+[.)]) )\[[xX]\]/gm, '$1[ ]')
    .trim()
}

/** What is wrong with the task's task.json, if anything is. A missing one is simply written again. */
export async function fileProblem({ repo, task }: State): Promise<string | undefined> {
  const text = readText(join(repo.root, taskPath(task, 'task.json')))
  if (text === undefined || text === asJsonFile(task)) return undefined
  return (await import('./task-file.ts')).describeDrift(repo, task)
}
