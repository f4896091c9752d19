import { join } from 'node:path'
import { readText } from '../files.ts'
import { treeOrEmpty } from './objects.ts'
import type { Operation } from './operation.ts'
import type { Repo } from './repo.ts'
import { git, runGit } from './run.ts'

const KEEP_OURS = 'git merge-file --ours %A %O %B'
const AS_CONFIG = ['merge.default=ccg', `merge.ccg.driver=${KEEP_OURS}`, `merge.text.driver=${KEEP_OURS}`]
const NOBODY = { GIT_AUTHOR_NAME: 'ccg', GIT_AUTHOR_EMAIL: '', GIT_COMMITTER_NAME: 'ccg', GIT_COMMITTER_EMAIL: '' }

/**
 * The tree that the operation under way gives with no help: all that merges cleanly, and our side of each conflict.
 * What the index adds to it is the resolution. AUTO_MERGE will not do: it holds the markers, so they would not be new.
 */
export function unaidedMerge(repo: Repo, operation: Operation): string | undefined {
  const sides = sidesOf(repo, operation)
  if (sides?.length !== 2) return undefined
  const config = AS_CONFIG.flatMap((setting) => ['-c', setting])
  const merge = [...config, 'merge-tree', '--write-tree', '--no-messages', '--allow-unrelated-histories', ...sides]
  const { status, stdout } = runGit(repo, merge)
  return status <= 1 ? /^[0-9a-f]+/.exec(stdout.toString())?.[0] : undefined
}

/** The commits that a stopped merge brings in. */
export const headsBeingMerged = (repo: Repo): string[] =>
  readText(join(repo.gitDir, 'MERGE_HEAD'))?.trim().split('\n') ?? []

function sidesOf(repo: Repo, operation: Operation): string[] | undefined {
  switch (operation) {
    case 'merge':
      return ['HEAD', ...headsBeingMerged(repo)]
    case 'cherry-pick':
      return forkedFrom(repo, 'CHERRY_PICK_HEAD^', 'CHERRY_PICK_HEAD')
    case 'revert':
      return forkedFrom(repo, 'REVERT_HEAD', 'REVERT_HEAD^')
    case 'rebase':
      return undefined // A commit made by hand at a stop may be anything.
  }
}

// Git 2.39's merge-tree cannot be given a base, so both sides are made its children.
function forkedFrom(repo: Repo, base: string, theirs: string): string[] {
  const commit = (revision: string, ...parent: string[]): string =>
    git(repo, ['commit-tree', '--no-gpg-sign', '-m', 'side', ...parent, treeOrEmpty(repo, revision)], { env: NOBODY })
  const fork = commit(base)
  return [commit('HEAD', '-p', fork), commit(theirs, '-p', fork)]
}
