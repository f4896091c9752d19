import { lstatSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { listCommits } from '../../git/history.ts'
import { type Change, emptyTree, resolveRevision, treeOrEmpty } from '../../git/objects.ts'
import type { Repo } from '../../git/repo.ts'
import { git, splitNul } from '../../git/run.ts'
import { type Target, worktreeTarget } from '../../review/target.ts'
import type { Baseline } from './switch.ts'

/** What a request has changed so far. */
export interface Work {
  /** Everything uncommitted, as the commit will meet it. */
  uncommitted: Target
  /** From before the request's first commit to the work tree. */
  whole: Target
  /** The files in `whole`, less those that were already changed and have not been touched since. */
  paths: Set<string>
  /** Differs once a file or the history does. */
  fingerprint: string
}

export function workSince(repo: Repo, baseline: Baseline): Work {
  const uncommitted = worktreeTarget(repo)
  const head = resolveRevision(repo, 'HEAD')
  const since = Date.parse(baseline.ts)
  // By date too: a pull or a checkout brings commits that are not the agent's.
  const range = { tips: head ? [head] : [], known: baseline.head ? [baseline.head] : [] }
  const first = listCommits(repo, range, '--first-parent', `--max-age=${Math.floor(since / 1000)}`).at(-1)
  const [parent] = first?.parents ?? []
  const base = parent ? treeOrEmpty(repo, parent) : first && emptyTree(repo)
  const whole: Target = base ? { ...uncommitted, base, source: 'range' } : uncommitted

  const dirty = new Set(changedPaths(uncommitted.repo, uncommitted))
  const paths = changedPaths(whole.repo, whole).filter((path) => !dirty.has(path) || touched(repo, path, since))
  return { uncommitted, whole, paths: new Set(paths), fingerprint: `${head} ${uncommitted.tree}` }
}

export const changedPaths = (repo: Repo, { base, tree }: Change): string[] =>
  splitNul(git(repo, ['diff-tree', '-r', '-z', '--name-only', '--no-renames', base, tree]))

// A deleted file shows in the folder that held it.
function touched(repo: Repo, path: string, since: number): boolean {
  try {
    return lstatSync(join(repo.root, path)).ctimeMs >= since
  } catch {
    return path !== '.' && touched(repo, dirname(path), since)
  }
}
