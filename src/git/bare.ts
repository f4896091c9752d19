import type { Repo } from './repo.ts'
import { git, splitLines } from './run.ts'

/** The repository of a hook that git runs with no work tree: in a bare one, or from inside `.git`. */
export function openGitDir(): Repo {
  const place = { root: process.cwd(), env: process.env }
  const query = ['rev-parse', '--path-format=absolute', '--git-dir', '--git-common-dir']
  const [gitDir, commonDir] = splitLines(git(place, query)) as [string, string]
  return { ...place, gitDir, commonDir }
}
