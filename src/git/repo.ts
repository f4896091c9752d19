import { resolve } from 'node:path'
import { CcgError } from '../errors.ts'
import { type GitPlace, runGit } from './run.ts'

export { sharedState, worktreeState } from './state-paths.ts'

export interface Repo extends GitPlace {
  /** This work tree's git directory. */
  gitDir: string
  /** The directory that all linked work trees share. */
  commonDir: string
}

// What `git rev-parse --local-env-vars` lists, less the user's own `-c` settings.
const PATH_VARIABLES = ['GIT_DIR', 'GIT_WORK_TREE', 'GIT_INDEX_FILE', 'GIT_COMMON_DIR', 'GIT_OBJECT_DIRECTORY']
const LOCAL_VARIABLES = new Set([
  ...PATH_VARIABLES,
  'GIT_ALTERNATE_OBJECT_DIRECTORIES',
  'GIT_CONFIG',
  'GIT_GRAFT_FILE',
  'GIT_IMPLICIT_WORK_TREE',
  'GIT_INTERNAL_SUPER_PREFIX',
  'GIT_NO_REPLACE_OBJECTS',
  'GIT_PREFIX',
  'GIT_REPLACE_REF_BASE',
  'GIT_SHALLOW_FILE',
])

/** The repository around `cwd`. Inside a hook it keeps git's variables, so `commit -a` and `--only` are seen whole. */
export function openRepo(cwd: string = process.cwd(), inherited: NodeJS.ProcessEnv = process.env): Repo {
  // Windows may spell it Path, which only process.env itself forgives.
  const env: NodeJS.ProcessEnv = { ...inherited, PATH: inherited.PATH }
  for (const name of PATH_VARIABLES) if (env[name]) env[name] = resolve(cwd, env[name])
  const query = ['rev-parse', '--path-format=absolute', '--show-toplevel', '--git-dir', '--git-common-dir']
  const { status, stdout, stderr } = runGit({ root: cwd, env }, query)
  const [root, gitDir, commonDir] = stdout.toString().split('\n')
  if (status !== 0 || !root || !gitDir || !commonDir) {
    const reason = stderr.trim().replace(/^fatal: /, '')
    throw new CcgError('usage', `No git work tree at ${cwd}: ${reason}`, 'Run this inside a repository.')
  }
  return { root, gitDir, commonDir, env }
}

/** Like `openRepo`, for commands that also work outside one. */
export function findRepo(): Repo | undefined {
  try {
    return openRepo()
  } catch (error) {
    if (error instanceof CcgError && error.kind === 'usage') return undefined
    throw error
  }
}

/** The environment for a program that is not our git: with git's variables it could write to this repository's index. */
export const withoutGitVariables = (env: NodeJS.ProcessEnv): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !LOCAL_VARIABLES.has(name)))
