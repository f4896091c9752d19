import { asLines, listCommits } from '../git/history.ts'
import { type GitPlace, git, splitNul } from '../git/run.ts'
import { findOutgoing } from './outgoing.ts'
import { parseUpdates } from './updates.ts'

// With `-c`, a merge touches only the files that differ from all of its parents.
const LIST_NAMES = ['diff-tree', '--stdin', '-r', '-c', '--root', '--no-commit-id', '--name-only', '--no-renames', '-z']

/** The files that a push's commits touch, deleted ones included, from pre-push's first argument and stdin. */
export async function pushedPaths(place: GitPlace, remote: string, stdin: string): Promise<string[]> {
  const commits = listCommits(place, findOutgoing(place, remote, parseUpdates(stdin)).code)
  const input = asLines(commits.map(({ id }) => id))
  return [...new Set(splitNul(git(place, LIST_NAMES, { input })))].sort()
}
