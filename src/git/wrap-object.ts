import type { ObjectInfo } from './history.ts'
import { type GitPlace, git } from './run.ts'

/** An unreferenced root commit that holds a tree, or a blob as a file called `name`, so that it can be read as one. */
export function wrapInCommit(place: GitPlace, { id, type }: ObjectInfo, name: string): string {
  const entry = `100644 blob ${id}\t${name.replaceAll('/', '-')}\0`
  const tree = type === 'tree' ? id : git(place, ['mktree', '-z'], { input: entry })
  const input = `tree ${tree}\nauthor ccg <> 0 +0000\ncommitter ccg <> 0 +0000\n\nTagged object\n`
  return git(place, ['hash-object', '-t', 'commit', '-w', '--stdin'], { input })
}
