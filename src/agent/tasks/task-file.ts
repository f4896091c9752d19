// task.json: the copy of a task that people read, and that git can carry to another clone.
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { CcgError, messageOf } from '../../errors.ts'
import { readText } from '../../files.ts'
import type { Repo } from '../../git/repo.ts'
import { safe } from '../../terminal/safe.ts'
import { phaseIndex } from './machine.ts'
import { type Task, taskPath, VERSION } from './task.ts'
import { validate } from './task.validate.js'

/** The task in a folder, unchecked as to what it claims. Throws when the file cannot be used. */
export function readTaskFile(repo: Repo, id: string): Task | undefined {
  const path = taskPath({ id }, 'task.json')
  const text = readText(join(repo.root, path))
  if (text === undefined) return undefined
  const refuse = (problem: string): never => {
    throw new CcgError('usage', `${path} ${problem}.`, 'Mend it, or restore it from git.')
  }
  if (/^<{7} /m.test(text)) refuse('has unresolved conflict markers')
  let task: { version?: number } | null = null
  try {
    task = JSON.parse(text)
  } catch (error) {
    refuse(`is not JSON: ${messageOf(error)}`)
  }
  if ((task?.version ?? 0) > VERSION) refuse(`has version ${task?.version}, and this ccg-hooks reads only ${VERSION}`)
  if (!validate<Task>(task)) {
    const [error] = validate.errors ?? []
    return refuse(`is no task: ${error?.instancePath || 'it'} ${error?.message}`)
  }
  if (task.id !== id) refuse("has an id that is not its folder's name")
  return phaseIndex(task) < 0 ? refuse(`names a phase that ${task.strategy} does not have`) : task
}

/** How task.json departs from the guard's record, if it does. */
export function describeDrift(repo: Repo, task: Task): string | undefined {
  try {
    const written = readTaskFile(repo, task.id)
    if (!written || isDeepStrictEqual(written, JSON.parse(JSON.stringify(task)))) return undefined
    return `${taskPath(task, 'task.json')} was changed from outside.`
  } catch (error) {
    return safe(messageOf(error))
  }
}
