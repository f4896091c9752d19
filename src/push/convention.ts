import type { Workspace } from '../config/load.ts'
import { type Commit, listCommits } from '../git/history.ts'
import { isConventional, isWrittenByGit } from './messages.ts'

const RECENT = 50
const ENOUGH_TO_TELL = 5

/** Whether most recent commits are conventional. The new ones have a say only in a young repository. */
export function usesConventionalCommits({ repo, settings }: Workspace, commits: Commit[]): boolean {
  const chosen = settings.get('CCG_CONVENTIONAL')
  if (chosen !== 'auto') return chosen === 'always'

  const ids = new Set(commits.map(({ id }) => id))
  const tips = commits.flatMap(({ parents }) => parents.filter((parent) => !ids.has(parent)))
  const before = authored(listCommits(repo, { tips, known: [] }, '--no-merges', `--max-count=${RECENT}`))
  const sample = before.length >= ENOUGH_TO_TELL ? before : [...authored(commits).slice(0, RECENT), ...before]
  const types = settings.get('CCG_CONVENTIONAL_TYPES')
  return sample.filter(({ subject }) => isConventional(subject, types)).length > sample.length / 2
}

const authored = (commits: Commit[]): Commit[] =>
  commits.filter(({ subject, parents }) => parents.length <= 1 && !isWrittenByGit(subject))
