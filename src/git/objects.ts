import { type GitOptions, type GitPlace, git, gitBytes, gitIfShort, tryGit } from './run.ts'

const USUAL_BATCH = 16 << 20

/** A change is two trees. */
export interface Change {
  base: string
  tree: string
}

/** The object id that a revision names, or undefined when it names nothing. */
export const resolveRevision = (place: GitPlace, revision: string): string | undefined =>
  tryGit(place, ['rev-parse', '--verify', '--quiet', '--end-of-options', revision])

/** The commit that a revision or a tag leads to. */
export const resolveCommit = (place: GitPlace, revision: string): string | undefined =>
  resolveRevision(place, `${revision}^{commit}`)

/** Asked of git, because the id differs in SHA-256 repositories. */
export const emptyTree = (place: GitPlace): string =>
  git(place, ['hash-object', '-t', 'tree', '--stdin'], { input: '' })

/** A commit's tree, or the empty tree for an unborn HEAD or the parent of a root commit. */
export const treeOrEmpty = (place: GitPlace, revision: string): string =>
  resolveRevision(place, `${revision}^{tree}`) ?? emptyTree(place)

/** The checked-out branch, or undefined when HEAD is detached. */
export const currentBranch = (place: GitPlace): string | undefined =>
  tryGit(place, ['symbolic-ref', '--quiet', 'HEAD'])?.replace(/^refs\/heads\//, '')

/**
 * The contents of these objects (ids or `tree:path`), mostly from one git process; undefined for each that is missing
 * or has over `limit` bytes.
 */
export function readObjects(
  place: GitPlace,
  names: string[],
  limit = Number.POSITIVE_INFINITY,
): (Buffer | undefined)[] {
  if (names.length === 0) return []
  const read = ['cat-file', '--batch', '-z']
  const asking = (each: string[]): GitOptions => ({ input: each.map((name) => `${name}\0`).join('') })
  const usual = gitIfShort(place, read, asking(names), Math.max(limit, USUAL_BATCH))
  if (usual) return answersIn(usual, names, true).map((one) => (one && one.size <= limit ? one.content : undefined))
  const sizes = answersIn(gitBytes(place, ['cat-file', '--batch-check', '-z'], asking(names)), names, false)
  // An empty name keeps its place in the batch, and is answered as missing.
  const small = names.map((name, at) => (Number(sizes[at]?.size) <= limit ? name : ''))
  return answersIn(gitBytes(place, read, asking(small)), small, true).map((answer) => answer?.content)
}

function answersIn(
  output: Buffer,
  names: string[],
  withContent: boolean,
): ({ size: number; content: Buffer } | undefined)[] {
  let at = 0
  return names.map((name) => {
    const start = output.indexOf('\n', at) + 1
    const size = Number(/^[0-9a-f]+ \w+ (\d+)\n$/.exec(output.toString('latin1', at, start))?.[1])
    if (Number.isNaN(size)) {
      at = output.indexOf('\n', at + Buffer.byteLength(name)) + 1
      return undefined
    }
    at = withContent ? start + size + 1 : start
    return { size, content: output.subarray(start, at - 1) }
  })
}
