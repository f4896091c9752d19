import { join } from 'node:path'
import { readText } from '../files.ts'
import type { Repo } from './repo.ts'
import { type GitPlace, git, splitLines, tryGit } from './run.ts'

export interface Commit {
  id: string
  tree: string
  parents: string[]
  subject: string
}

/** The commits that `tips` reach and `known` do not. */
export interface CommitRange {
  tips: string[]
  /** May name objects that this clone lacks. */
  known: string[]
}

export interface ObjectInfo {
  id: string
  type: string
}

/** Items as `--stdin` takes them; a command line could not hold thousands. */
export const asLines = (items: string[]): string => items.map((item) => `${item}\n`).join('')

/** A range's commits, children before parents. `options` go to `git rev-list`. */
export function listCommits(place: GitPlace, { tips, known }: CommitRange, ...options: string[]): Commit[] {
  if (tips.length === 0) return []
  const format = ['--encoding=UTF-8', '--format=%T %P%x00%s']
  const args = ['rev-list', '--ignore-missing', '--date-order', ...format, ...options, '--stdin']
  const output = git(place, args, { input: asLines([...tips, ...known.map((id) => `^${id}`)]) })
  return Array.from(output.matchAll(/^commit (\w+)\n(\w+) ([\w ]*)\0([^\n]*)/gm), (match) => {
    const [, id = '', tree = '', parents, subject = ''] = match
    return { id, tree, parents: parents ? parents.split(' ') : [], subject }
  })
}

/** The id and type behind each name, from one git process; undefined for each that is missing. */
export function describeObjects(place: GitPlace, names: string[]): (ObjectInfo | undefined)[] {
  if (names.length === 0) return []
  return splitLines(git(place, ['cat-file', '--batch-check'], { input: asLines(names) })).map((line) => {
    const [, id, type] = /^([0-9a-f]+) (\w+) \d+$/.exec(line) ?? []
    return id && type ? { id, type } : undefined
  })
}

/** The commits whose parents a shallow clone has cut off. */
export const shallowCommits = (repo: Repo): Set<string> =>
  new Set(splitLines(readText(join(repo.commonDir, 'shallow'))?.trim() ?? ''))

/** The commits that HEAD has lately pointed at, rewritten ones included. */
export function recentlyCheckedOut(place: GitPlace, most: number): Commit[] {
  const tips = splitLines(tryGit(place, ['rev-list', '--walk-reflogs', `--max-count=${most}`, 'HEAD', '--']) ?? '')
  return listCommits(place, { tips, known: [] }, '--no-walk')
}

/** How many commits each side has that the other lacks. */
export function aheadBehind(place: GitPlace, ours: string, theirs: string): { ahead: number; behind: number } {
  const [ahead, behind] = git(place, ['rev-list', '--left-right', '--count', `${ours}...${theirs}`, '--']).split('\t')
  return { ahead: Number(ahead), behind: Number(behind) }
}
