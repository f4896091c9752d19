import { accessSync, constants, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { CcgError } from '../../errors.ts'
import { listFolder, writeAtomic } from '../../files.ts'
import { type Repo, sharedState } from '../../git/repo.ts'
import { asJsonFile, digest } from '../../text.ts'
import { pathFromRoot } from '../hook/locate.ts'
import { livePath, privatePath, recordPath } from './active.ts'
import { isDocument, needsOf } from './machine.ts'
import { readRecord, requireState, type State, stateOf, type TaskRecord } from './state.ts'
import { type Task, taskPath } from './task.ts'
import { describeDrift } from './task-file.ts'

/** Changes the active task as it is now: a gate may have taken minutes, and the user may have spoken meanwhile. */
export function update(repo: Repo, change: (state: State) => Task): State {
  const state = requireState(repo)
  return save(repo, { ...state, task: change(state) }, state.task)
}

/** Writes a task's record and its task.json. One that is paused or over stops being the active one. */
export function save(repo: Repo, record: TaskRecord, previous?: Task): State {
  const task = { ...record.task, updatedAt: new Date().toISOString() }
  const saved = { task, approvedPlan: record.approvedPlan, report: record.report }
  const active = task.status === 'in_progress' || task.status === 'blocked'
  const file = hasFolder(task) || (previous && hasFolder(previous)) ? folderFile(repo, task, 'task.json') : undefined
  const drifted = previous && describeDrift(repo, previous)
  // While this file exists, hooks/agent starts Node before every tool call.
  const watcher = sharedState(repo, 'watch-tools', `task-${digest([repo.gitDir], 12)}`)
  requireWritable(repo)
  writeAtomic(active ? recordPath(repo) : keptPath(repo, task.id), JSON.stringify(saved), 0o600)
  if (active) writeAtomic(watcher, '')
  const stale = active ? [keptPath(repo, task.id)] : [recordPath(repo), livePath(repo), watcher]
  for (const path of stale) rmSync(path, { recursive: true, force: true })

  if (file && drifted) renameSync(file, file.replace(/json$/, `${Date.now()}.rejected`))
  if (file) writeAtomic(file, asJsonFile(task))
  return stateOf(repo, saved)
}

export function requireWritable({ gitDir }: Repo): void {
  try {
    accessSync(gitDir, constants.W_OK)
  } catch {
    const hint = "In an agent's sandbox, ask to run this command outside it, as for `git commit`."
    throw new CcgError('failed', `The task cannot be recorded: ${gitDir} is read-only.`, hint)
  }
}

/** A small task leaves nothing in the work tree. */
export const hasFolder = (task: Task): boolean => task.classification.size !== 'S' || needsOf(task).some(isDocument)

export const writeInFolder = (repo: Repo, task: Task, name: string, text: string): void =>
  writeAtomic(folderFile(repo, task, name), text)

/** The records of the tasks that were paused or ended in this work tree. */
export const keptRecords = (repo: Repo): TaskRecord[] =>
  listFolder(privatePath(repo, 'kept')).flatMap((name) => {
    try {
      return (name.endsWith('.json') && readRecord(privatePath(repo, 'kept', name))) || []
    } catch {
      return [] // Its task.json stands in for it.
    }
  })

const keptPath = (repo: Repo, id: string): string => privatePath(repo, 'kept', `${id}.json`)

// A committed link must not lead our writes out of the folder.
function folderFile(repo: Repo, task: Task, name: string): string {
  const folder = taskPath(task, '').slice(0, -1)
  if (pathFromRoot(repo, repo.root, folder) === folder) return join(repo.root, folder, name)
  throw new CcgError('usage', `${folder} lies behind a symbolic link.`, 'Replace the link with a folder.')
}
