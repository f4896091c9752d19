// Which builder holds which subtask. Builders' hooks run side by side, so each appends its claim and the first one wins.
import type { Repo } from '../../git/repo.ts'
import { clearTally, tallied, tally } from './tally.ts'

/** The holder of each subtask, by its name. */
export const holders = (repo: Repo): Map<string, string> =>
  new Map(
    tallied(repo, 'claims')
      .toReversed()
      .map((entry) => JSON.parse(entry)),
  )

/** Gives a subtask to this builder unless it has a holder, and tells whether the builder holds it. */
export function claim(repo: Repo, subtask: string, builder: string): boolean {
  if (!holders(repo).has(subtask)) tally(repo, 'claims', [JSON.stringify([subtask, builder])])
  return holders(repo).get(subtask) === builder
}

export const releaseClaims = (repo: Repo): void => clearTally(repo, 'claims')
