// Apart from repo.ts, so that code which starts no git need not load what does.
import { join } from 'node:path'

/** A path in our folder for this work tree. */
export const worktreeState = (repo: { gitDir: string }, ...path: string[]): string => join(repo.gitDir, 'ccg', ...path)

/** A path in our folder for the whole clone. */
export const sharedState = (repo: { commonDir: string }, ...path: string[]): string =>
  join(repo.commonDir, 'ccg', ...path)
