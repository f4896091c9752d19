// Trees made from a copy of the index, so that a review never locks or rewrites the real one.
import { copyFileSync, existsSync, statSync, utimesSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { CcgError } from '../errors.ts'
import { scratchFolder } from '../files.ts'
import { nameFirst } from '../text.ts'
import type { Repo } from './repo.ts'
import { git, splitNul, tryGit } from './run.ts'

/** The same repository with a private copy of its index. */
export function withIndexCopy(repo: Repo): Repo {
  const index = repo.env.GIT_INDEX_FILE ?? join(repo.gitDir, 'index')
  const copy = join(scratchFolder(), 'index')
  if (existsSync(index)) {
    copyFileSync(index, copy)
    // Git re-reads files no older than the index; a newer copy would hide an edit made just after staging.
    const { atime, mtimeMs } = statSync(index)
    utimesSync(copy, atime, Math.floor(mtimeMs / 1000))
  }
  return { ...repo, env: { ...repo.env, GIT_INDEX_FILE: copy } }
}

/** The tree that a commit would record now. */
export function stagedTree(repo: Repo): string {
  const copy = withIndexCopy(repo)
  const tree = tryGit(copy, ['write-tree'])
  if (tree) return tree
  refuseUnmerged(copy)
  return git(copy, ['write-tree'])
}

/** The tree that `git add --all` would give, and the repository that can read it. Its new objects are gone on exit. */
export function snapshotWorktree(repo: Repo): { repo: Repo; tree: string } {
  const scratch = withIndexCopy(withScratchObjects(repo))
  git(scratch, ['-c', 'core.splitIndex=false', 'add', '--all'])
  return { repo: scratch, tree: git(scratch, ['write-tree']) }
}

/** The same repository, writing new objects to a folder that is gone on exit. */
export function withScratchObjects(repo: Repo): Repo {
  const objects = [
    repo.env.GIT_OBJECT_DIRECTORY ?? join(repo.commonDir, 'objects'),
    repo.env.GIT_ALTERNATE_OBJECT_DIRECTORIES,
  ]
  const env = {
    ...repo.env,
    GIT_OBJECT_DIRECTORY: scratchFolder(),
    GIT_ALTERNATE_OBJECT_DIRECTORIES: [JSON.stringify(objects[0]), objects[1]].filter(Boolean).join(delimiter),
  }
  return { ...repo, env }
}

/** Throws while a conflict is unresolved. */
export function refuseUnmerged(repo: Repo): void {
  const entries = splitNul(git(repo, ['ls-files', '--unmerged', '-z']))
  const paths = [...new Set(entries.map((entry) => entry.slice(entry.indexOf('\t') + 1)))]
  if (paths.length === 0) return
  throw new CcgError(
    'blocked',
    `Conflicts are unresolved in ${nameFirst(paths, 5)}.`,
    'Settle them with `ccg resolve`, or edit and `git add` them.',
  )
}
