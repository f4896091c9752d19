// What must hold before `ccg merge` changes anything.
import { CcgError } from '../../errors.ts'
import { currentBranch, resolveRevision } from '../../git/objects.ts'
import { operationUnderWay } from '../../git/operation.ts'
import { mainBranchOf, refsUnder, remoteNames, USUAL_MAIN_BRANCHES } from '../../git/remotes.ts'
import type { Repo } from '../../git/repo.ts'
import { git, splitNul, tryGit } from '../../git/run.ts'
import { didYouMean } from '../../nearest.ts'
import { plural } from '../../text.ts'

/** The branch to merge, and the one that takes it. */
export interface Branches {
  source: string
  target: string
  /** The remote branch that the target follows. */
  upstream?: { remote: string; remoteRef: string; ref: string }
}

/** Finds both branches; without `named`, the target is the default branch. */
export function findBranches(repo: Repo, named?: string): Branches {
  const operation = operationUnderWay(repo)
  if (operation) {
    const ways = `Finish it (ccg resolve, then git ${operation} --continue), or run: git ${operation} --abort`
    throw new CcgError('blocked', `A ${operation} is under way.`, ways)
  }
  const source = currentBranch(repo)
  if (!source) throw new CcgError('blocked', 'HEAD is detached.', 'Put the work on a branch: git switch -c NAME')
  if (!resolveRevision(repo, 'HEAD')) throw new CcgError('blocked', `${source} has no commit yet.`)
  const target = named ?? defaultTarget(repo)
  if (target === source) {
    throw new CcgError('usage', `You are on ${target} already.`, 'Switch to the branch that is to be merged into it.')
  }
  if (!isBranch(repo, target)) {
    const names = [...refsUnder(repo, 'refs/heads/').keys()]
    throw new CcgError('usage', `There is no branch ${target}.`, ...didYouMean(target, names))
  }
  return { source, target, upstream: upstreamOf(repo, target) }
}

/** Whether there is such a branch, here or on a remote. */
const isBranch = (repo: Repo, name: string): boolean =>
  tryGit(repo, ['check-ref-format', `refs/heads/${name}`]) !== undefined &&
  !name.startsWith('-') &&
  name !== 'HEAD' &&
  Boolean(resolveRevision(repo, `refs/heads/${name}`) ?? upstreamOf(repo, name))

export function refuseDirtyTree(repo: Repo): void {
  const changed = splitNul(git(repo, ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=no']))
  if (changed.length === 0) return
  const problem = `The work tree has uncommitted changes in ${plural(changed.length, 'file')}.`
  throw new CcgError('blocked', problem, 'Commit or stash them, or commit and merge in one go: ccg ship')
}

export function refuseOtherWorktree(repo: Repo, { target }: Branches): void {
  const folder = git(repo, ['for-each-ref', '--format=%(worktreepath)', `refs/heads/${target}`]).trim()
  if (folder) throw new CcgError('blocked', `${target} is checked out in ${folder}.`, 'Run `git merge` there.')
}

/** The commit that the target has now, and the one it has once it has caught up with its remote. */
export function targetTips(repo: Repo, { target, upstream }: Branches): { local: string; tip: string } {
  const remote = upstream && resolveRevision(repo, upstream.ref)
  const local = resolveRevision(repo, `refs/heads/${target}`) ?? remote
  if (!local) throw new CcgError('usage', `There is no branch ${target}.`)
  if (!remote || isAncestor(repo, remote, local)) return { local, tip: local }
  if (isAncestor(repo, local, remote)) return { local, tip: remote }
  const problem = `${target} and ${upstream?.ref.replace(/^refs\/\w+\//, '')} have diverged.`
  throw new CcgError('blocked', problem, `Bring them together first: git switch ${target} && git pull`)
}

export const isAncestor = (repo: Repo, older: string, newer: string): boolean =>
  tryGit(repo, ['merge-base', '--is-ancestor', older, newer]) !== undefined

function defaultTarget(repo: Repo): string {
  const heads = remotes(repo).map((remote) => mainBranchOf(repo, remote))
  const candidates = [...heads, tryGit(repo, ['config', 'init.defaultBranch']), ...USUAL_MAIN_BRANCHES]
  const found = candidates.find((name) => name && isBranch(repo, name))
  if (found) return found
  throw new CcgError('usage', 'The default branch cannot be told.', 'Name the target: ccg ship TARGET [MESSAGE]')
}

function upstreamOf(repo: Repo, branch: string): Branches['upstream'] {
  const format = '--format=%(refname) %(upstream:remotename) %(upstream:remoteref) %(upstream)'
  const [name, remote, remoteRef, ref] = git(repo, ['for-each-ref', format, `refs/heads/${branch}`]).split(/\s/)
  if (name === `refs/heads/${branch}` && remote && remoteRef && ref) {
    return remote === '.' ? undefined : { remote, remoteRef, ref }
  }
  return remotes(repo)
    .map((remote) => ({ remote, remoteRef: `refs/heads/${branch}`, ref: `refs/remotes/${remote}/${branch}` }))
    .find(({ ref }) => resolveRevision(repo, ref))
}

const remotes = (repo: Repo): string[] =>
  remoteNames(repo).sort((a, b) => Number(b === 'origin') - Number(a === 'origin'))
