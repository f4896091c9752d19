import { CcgError } from '../../errors.ts'
import { readText } from '../../files.ts'
import { shallowCommits } from '../../git/history.ts'
import { currentBranch, resolveCommit } from '../../git/objects.ts'
import { mainBranchOf, USUAL_MAIN_BRANCHES } from '../../git/remotes.ts'
import type { Repo } from '../../git/repo.ts'

export interface Base {
  name: string
  /** Undefined when the whole history is new. */
  commit?: string
}

export const DEEPEN = 'Fetch all of it: `git fetch --unshallow`, `fetch-depth: 0` on GitHub, `GIT_DEPTH: 0` on GitLab.'

/** What the work is compared with: the given revision, else the CI's target, else the default branch. */
export function findBase(repo: Repo, given?: string): Base {
  const name = given ?? onGitHub(repo.env) ?? onGitLab(repo.env)
  if (name === undefined) return defaultBase(repo)
  if (/^0{40,64}$/.test(name)) return { name: 'no history' }
  // A tag called origin/main would otherwise win, and bring its own policy.
  const commit = resolveCommit(repo, `refs/remotes/${name}`) ?? resolveCommit(repo, name)
  if (commit) return { name: name === commit ? name.slice(0, 7) : name, commit }
  if (shallowCommits(repo).size > 0) {
    throw new CcgError('failed', `Not checked: this shallow clone hides the base, ${name}.`, DEEPEN)
  }
  const hint = 'Fetch it, or name another: ccg check --base REF'
  throw new CcgError(given === undefined ? 'failed' : 'usage', `The base, ${name}, is no commit in this clone.`, hint)
}

// A push to a branch is compared with the default branch, not with its last push, which could have loosened the policy.
function onGitHub(env: NodeJS.ProcessEnv): string | undefined {
  if (env.GITHUB_BASE_REF) return `origin/${env.GITHUB_BASE_REF}`
  const event = readEvent(env.GITHUB_EVENT_PATH)
  const trunk = event.repository?.default_branch
  if (event.merge_group) return event.merge_group.base_sha
  if (event.before && event.ref === `refs/heads/${trunk}`) return event.before
  return trunk && `origin/${trunk}`
}

interface GitHubEvent {
  ref?: string
  before?: string
  merge_group?: { base_sha: string }
  repository?: { default_branch?: string }
}

function readEvent(path: string | undefined): GitHubEvent {
  try {
    return JSON.parse((path && readText(path)) || '{}') ?? {}
  } catch {
    throw new CcgError('failed', `GITHUB_EVENT_PATH (${path}) is not JSON.`, 'Name the base: ccg check --base REF')
  }
}

function onGitLab(env: NodeJS.ProcessEnv): string | undefined {
  const { CI_DEFAULT_BRANCH: trunk, CI_MERGE_REQUEST_TARGET_BRANCH_NAME: target } = env
  const pinned = env.CI_MERGE_REQUEST_TARGET_BRANCH_SHA || env.CI_MERGE_REQUEST_DIFF_BASE_SHA
  if (pinned || target) return pinned || `origin/${target}`
  if (!trunk) return undefined
  // In a scheduled or manual pipeline the commit before is all zeros, though nothing is new.
  const pushed = env.CI_COMMIT_BRANCH === trunk && (env.CI_PIPELINE_SOURCE ?? 'push') === 'push'
  return (pushed && env.CI_COMMIT_BEFORE_SHA) || `origin/${trunk}`
}

function defaultBase(repo: Repo): Base {
  const remote = mainBranchOf(repo, 'origin')
  if (remote) return findBase(repo, `origin/${remote}`)
  const local = USUAL_MAIN_BRANCHES.find((branch) => resolveCommit(repo, `refs/heads/${branch}`))
  // A branch compared with itself would always pass.
  if (local && local !== currentBranch(repo)) return { name: local, commit: resolveCommit(repo, `refs/heads/${local}`) }
  if (shallowCommits(repo).size > 0) {
    throw new CcgError('failed', 'Not checked: this shallow clone hides the default branch.', DEEPEN)
  }
  throw new CcgError('usage', 'There is no default branch to compare with.', 'Name the base: ccg check --base REF')
}
