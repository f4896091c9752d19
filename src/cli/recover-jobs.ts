import { existsSync } from 'node:fs'
import type { Repo } from '../git/repo.ts'
import { journalFolder } from '../jobs/worktree/location.ts'
import { warn } from './report-error.ts'

/** Puts back the unstaged edits that a killed run of jobs had set aside. Otherwise it costs one look at the disk. */
export async function recoverJobs(repo: Repo): Promise<void> {
  if (existsSync(journalFolder(repo))) warn(...(await import('../jobs/worktree/recover.ts')).recoverLater(repo))
}
