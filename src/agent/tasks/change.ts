import { listDiff } from '../../git/diff.ts'
import type { Repo } from '../../git/repo.ts'
import { git } from '../../git/run.ts'
import type { FileSummary } from '../../records/review.ts'
import type { Target } from '../../review/target.ts'
import { changedPaths, workSince } from '../supervisor/work.ts'
import { TASKS_FOLDER, type Task } from './task.ts'

export type ChangedFile = Pick<FileSummary, 'path' | 'status' | 'added' | 'removed'>

/** What a task has changed, committed or not: without its own folder, and without what was lying about before it. */
export function changeOf(repo: Repo, { createdAt, head }: Task): Target {
  const { whole, paths } = workSince(repo, { ts: createdAt, head })
  const others = changedPaths(whole.repo, whole).filter(
    (path) => !paths.has(path) || path.startsWith(`${TASKS_FOLDER}/`),
  )
  if (others.length === 0) return whole
  // The snapshot has an index of its own.
  git(whole.repo, ['reset', '-q', whole.base, '--pathspec-from-file=-', '--pathspec-file-nul'], {
    input: others.join('\0'),
  })
  return { ...whole, source: 'range', tree: git(whole.repo, ['write-tree']) }
}

export const filesOf = (change: Target): Promise<ChangedFile[]> => listDiff(change.repo, change)
