import { type GitPlace, git, gitBytes, tryGit } from './run.ts'

/** A change is two trees. */
export interface Change {
  base: string
  tree: string
}

/** The object id that a revision names, or undefined when it names nothing. */
export const resolveRevision = (place: GitPlace, revision: string): string | undefined =>
  tryGit(place, ['rev-parse', '--verify', '--quiet', '--end-of-options', revision])

/** Asked of git, because the id differs in SHA-256 repositories. */
export const emptyTree = (place: GitPlace): string =>
  git(place, ['hash-object', '-t', 'tree', '--stdin'], { input: '' })

/** A commit's tree, or the empty tree for an unborn HEAD or the parent of a root commit. */
export const treeOrEmpty = (place: GitPlace, revision: string): string =>
  resolveRevision(place, `${revision}^{tree}`) ?? emptyTree(place)

/** The checked-out branch, or undefined when HEAD is detached. */
export const currentBranch = (place: GitPlace): string | undefined =>
  tryGit(place, ['symbolic-ref', '--quiet', 'HEAD'])?.replace(/^refs\/heads\//, '')

/** The contents of these objects (ids or `tree:path`) from one git process; undefined for each that is missing. */
export function readObjects(place: GitPlace, names: string[]): (Buffer | undefined)[] {
  if (names.length === 0) return []
  const output = gitBytes(place, ['cat-file', '--batch', '-z'], { input: names.map((name) => `${name}\0`).join('') })
  let at = 0
  return names.map((name) => {
    const end = output.indexOf('\n', at)
    const size = /^[0-9a-f]+ \w+ (\d+)$/.exec(output.toString('latin1', at, end))?.[1]
    if (size === undefined) {
      at = output.indexOf('\n', at + Buffer.byteLength(name)) + 1
      return undefined
    }
    at = end + Number(size) + 2
    return output.subarray(end + 1, at - 1)
  })
}
