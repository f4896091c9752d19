// What happens to the work tree and the index around a run.
import { existsSync, lstatSync } from 'node:fs'
import { basename, join } from 'node:path'
import { CcgError } from '../../errors.ts'
import { indexEntries, modifiedPaths, setIndexEntries } from '../../git/index-entries.ts'
import { operationUnderWay } from '../../git/operation.ts'
import type { Repo } from '../../git/repo.ts'
import { tryGit } from '../../git/run.ts'
import { nameFirst } from '../../text.ts'
import type { Step } from '../plan.ts'
import { isSame, readVersion } from './version.ts'

// The clock that stamps files moves in ticks.
const CLOCK_LAG_MS = 20

export interface Staging {
  /** Called once no fixer is left to run. */
  noteFixes(): void
  /** Whether a fix may be an editor's save, so that the jobs must run once more to tell. */
  resetDoubtful(): boolean
  /** Called last, whatever happened. */
  finish(passed: boolean): { fixed: string[]; notes: string[] }
}

/** For pre-commit: jobs see what is staged, and their fixes are staged if all pass and undone if not. */
export async function stageAround(repo: Repo, steps: Step[], staged: string[], partly: string[]): Promise<Staging> {
  const began = Date.now()
  const given = new Set(steps.flatMap(({ files }) => files))
  const rewritten = fixableFiles(steps)
  const fixable = new Set(staged.filter((path) => rewritten.has(path)))
  const readsAnything = steps.some(({ job }) => job.command && !job.command.takesFiles)
  const hidden = partly.filter((path) => readsAnything || given.has(path))
  const updateRealIndex = followPartialCommit(repo)
  const hold =
    fixable.size + hidden.length > 0 ? (await import('./hold.ts')).holdFiles(repo, fixable, hidden) : undefined

  return {
    noteFixes: () => hold?.noteFixes(),
    resetDoubtful: () => hold?.resetDoubtful() ?? false,
    finish(passed) {
      const fixed = hold?.fixedPaths() ?? []
      const release = (): string[] => hold?.release() ?? []
      // Git removes a commit's own index when it is stopped; writing to it would leave a stale lock.
      if (!passed || !existsSync(repo.env.GIT_INDEX_FILE ?? repo.gitDir)) return { fixed, notes: release() }
      try {
        hold?.stageFixes()
        updateRealIndex()
        if (fixed.length > 0 && fixed.length === staged.length) refuseEmptied(repo)
      } catch (error) {
        const notes = release()
        if (error instanceof CcgError) error.hints.push(...notes)
        throw error
      }
      return { fixed, notes: [...release(), ...unstagedChanges(repo, given, partly, began)] }
    },
  }
}

/** For a run by hand over whole files: fixes stay in the work tree, and are only listed. */
export function watchFixes(repo: Repo, steps: Step[]): Staging {
  const read = (path: string): ReturnType<typeof readVersion> => readVersion(join(repo.root, path))
  const before = [...fixableFiles(steps)].map((path) => ({ path, version: read(path) }))
  return {
    noteFixes() {},
    resetDoubtful: () => false,
    finish: () => ({
      fixed: before.flatMap(({ path, version }) => (isSame(version, read(path)) ? [] : path)),
      notes: [],
    }),
  }
}

const fixableFiles = (steps: Step[]): Set<string> => new Set(steps.flatMap(({ job, files }) => (job.fix ? files : [])))

// `commit --only` commits from one index and holds the next real one in index.lock. Both must get what jobs stage.
function followPartialCommit(repo: Repo): () => void {
  const realIndex = join(repo.gitDir, 'index.lock')
  if (!basename(repo.env.GIT_INDEX_FILE ?? '').startsWith('next-index-') || !existsSync(realIndex)) return () => {}
  const before = new Map(indexEntries(repo).map((entry) => [entry.path, entry]))
  return () => {
    const after = new Map(indexEntries(repo).map((entry) => [entry.path, entry]))
    const changed = [...after.values()].filter(
      ({ path, mode, id }) => before.get(path)?.id !== id || before.get(path)?.mode !== mode,
    )
    const removed = [...before.values()].flatMap((entry) => (after.has(entry.path) ? [] : { ...entry, mode: '0' }))
    setIndexEntries({ ...repo, env: { ...repo.env, GIT_INDEX_FILE: realIndex } }, [...changed, ...removed])
  }
}

function unstagedChanges(repo: Repo, given: Set<string>, partly: string[], began: number): string[] {
  // Git would look at every tracked file, and read again all that were staged in this second.
  if (![...given].some((path) => touchedSince(join(repo.root, path), began))) return []
  const expected = new Set(partly)
  const changed = modifiedPaths(repo).filter((path) => given.has(path) && !expected.has(path))
  if (changed.length === 0) return []
  const which = nameFirst(changed, 1)
  return [`${which} changed while the jobs ran, and that is not staged. If a job did it, give the job "fix": true.`]
}

function touchedSince(path: string, time: number): boolean {
  try {
    return lstatSync(path).ctimeMs > time - CLOCK_LAG_MS
  } catch {
    return true
  }
}

function refuseEmptied(repo: Repo): void {
  if (operationUnderWay(repo) || tryGit(repo, ['diff-index', '--cached', '--quiet', 'HEAD', '--']) === undefined) return
  throw new CcgError('blocked', 'The fixes undid the whole change, so there is nothing to commit.')
}
