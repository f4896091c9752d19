import { CcgError } from '../errors.ts'
import { asNulList } from './index-entries.ts'
import { type GitPlace, runGit, splitNul } from './run.ts'

const GREP = ['grep', '-z', '--no-color', '--full-name', '--no-recurse-submodules']

/** What `git grep` prints, with paths from the top that end in NUL. Finding nothing is no failure. */
export function grep(place: GitPlace, args: string[]): string {
  const { status, stdout, stderr } = runGit(place, [...GREP, ...args])
  if (status > 1) throw new CcgError('failed', `git grep failed: ${stderr.trim()}`)
  return stdout.toString()
}

/** The text files of the work tree, tracked or not ignored, that hold this text. */
export const filesHolding = (place: GitPlace, text: string, { ignoreCase = false } = {}): string[] =>
  splitNul(grep(place, ['-l', '-I', '-F', '--untracked', ...(ignoreCase ? ['-i'] : []), '-e', text]))

/** The paths that an ignore rule matches, whether or not they exist or are tracked. */
export function ignoredAmong(place: GitPlace, paths: string[]): Set<string> {
  if (paths.length === 0) return new Set()
  // This command refuses literal pathspecs; `./` keeps a leading colon from being read as magic.
  const { stdout } = runGit(place, ['check-ignore', '--no-index', '--stdin', '-z'], {
    input: asNulList(paths.map((path) => `./${path}`)),
    env: { GIT_LITERAL_PATHSPECS: undefined },
  })
  return new Set(splitNul(stdout.toString()).map((path) => path.slice('./'.length)))
}
