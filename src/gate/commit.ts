import type { Workspace } from '../config/load.ts'
import { gitOnTerminal } from '../git/porcelain.ts'
import type { Repo } from '../git/repo.ts'
import { git, runGit } from '../git/run.ts'
import { refuseUnmerged, withIndexCopy } from '../git/snapshot.ts'

/** The repository as it would be with everything staged (unless CCG_NO_AUTO_ADD). The real index is not touched. */
export function stageForCommit({ repo, settings }: Workspace): Repo {
  refuseUnmerged(repo)
  if (settings.get('CCG_NO_AUTO_ADD')) return repo
  const staged = withIndexCopy(repo)
  git(staged, ['add', '--all'])
  return staged
}

/** Runs `git commit` on what `stageForCommit` staged, and returns its status. Only a commit moves the real index. */
export async function commitStaged(repo: Repo, staged: Repo, message?: string, ...flags: string[]): Promise<number> {
  const status = await gitOnTerminal(staged, [
    'commit',
    ...flags,
    ...(message === undefined ? [] : ['--message', message]),
  ])
  if (status === 0 && staged !== repo) {
    git(repo, ['read-tree', '--reset', 'HEAD'])
    runGit(repo, ['update-index', '-q', '--refresh'])
  }
  return status
}
