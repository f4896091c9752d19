import { writeAtomic } from '../files.ts'
import { type Repo, worktreeState } from '../git/repo.ts'

/**
 * Tells the prepare-commit-msg shim which tree the gate admitted for this run of `git commit`.
 * A commit with no ticket skipped pre-commit. The shims name the run; see hooks/commit.sh.
 */
export function issueTicket(repo: Repo, tree: string): void {
  writeAtomic(worktreeState(repo, 'ticket'), `${tree} ${repo.env.ccg_commit ?? ''}\n`)
}
