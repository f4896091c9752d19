import { asLines, type Commit, listCommits } from '../git/history.ts'
import { type GitPlace, git, splitNul } from '../git/run.ts'
import { findOutgoing } from './outgoing.ts'
import { parseUpdates } from './updates.ts'

/** The files that a push's commits touch, deleted ones included, from pre-push's first argument and stdin. */
export async function pushedPaths(place: GitPlace, remote: string, stdin: string): Promise<string[]> {
  const { code } = findOutgoing(place, remote, parseUpdates(stdin))
  return [...touchedPaths(place, listCommits(place, code))].sort()
}

/** A merge touches only the files that differ from all of its parents. */
export function touchedPaths(place: GitPlace, commits: Commit[]): Set<string> {
  const args = ['diff-tree', '--stdin', '-r', '-c', '--root', '--no-commit-id', '--name-only', '--no-renames', '-z']
  return new Set(splitNul(git(place, args, { input: asLines(commits.map(({ id }) => id)) })))
}
