import { type Repo, worktreeState } from '../../git/repo.ts'

/** Exists only while jobs hold files of this work tree, or after such a run was killed. */
export const journalFolder = (repo: Repo): string => worktreeState(repo, 'set-aside')

/** What the watchdog passes to `ccg hook`, followed by the id of the process that was killed. */
export const KILLED = 'jobs-killed'
