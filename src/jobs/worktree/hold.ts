// Shows the jobs the staged content, stages their fixes, and gives the user's files back. No stash is involved: the
// originals go to a journal before any file is touched, and each file is replaced in one step.
import { existsSync, lstatSync, realpathSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { CcgError } from '../../errors.ts'
import { scratchFolder } from '../../files.ts'
import { asNulList, modifiedPaths } from '../../git/index-entries.ts'
import type { Repo } from '../../git/repo.ts'
import { git } from '../../git/run.ts'
import { journalOwners, removeJournal, writeJournal } from '../../journal.ts'
import { COLLISION, combine } from './combine.ts'
import type { HeldFile } from './held-file.ts'
import { journalFolder } from './location.ts'
import { forgetUndone, grewFrom, keepCopy, keepUndone, putBack, setAsideChange } from './put-back.ts'
import { isSame, linesOf, readVersion, type Version, writeVersion } from './version.ts'

export interface Hold {
  /** Takes the files as they are now for the fixers' result. Later changes are somebody else's. */
  noteFixes(): void
  /**
   * A fix that repeats an unstaged edit may be an editor's save. Such files get their staged content again, and
   * what the fixers then fail to reproduce is the user's. Returns whether there are any.
   */
  resetDoubtful(): boolean
  fixedPaths(): string[]
  stageFixes(): void
  /** Gives the files back, with the fixes if they were staged. Returns notes for the user. */
  release(): string[]
}

/** Takes charge of the files that jobs may rewrite, and of the partly staged ones that they read. */
export function holdFiles(repo: Repo, fixable: Set<string>, partlyStaged: string[]): Hold {
  const at = (path: string): string => join(repo.root, path)
  refuseSecondRun(repo)
  for (const path of partlyStaged) refuseObstructed(repo, path)
  const staged = stagedVersions(repo, partlyStaged)
  const files = [...new Set([...fixable, ...partlyStaged])].map(
    (path): HeldFile => ({ path, original: readVersion(at(path)), shown: staged.get(path) }),
  )
  // With a partly staged file, it is about to be the only copy of the unstaged edits.
  writeJournal(
    journalFolder(repo),
    files,
    files.some(({ shown }) => shown),
  )
  for (const { path, shown } of files) if (shown) writeVersion(at(path), shown)

  const fixes = new Map<string, Version | undefined>()
  const doubted = new Map<string, Version>()
  let fixesAreStaged = false

  function settleDoubt(file: HeldFile): string[] {
    const { path, original, shown } = file
    const saved = doubted.get(path)
    if (!saved || !original || isSame(saved, original)) return []
    if (isSame(saved, fixes.get(path))) return [`The jobs ran twice, to tell the fix of ${path} from an editor's save.`]
    // A run that failed or was stopped proves nothing about the first.
    if (!fixesAreStaged || !grewFrom(original, saved, shown)) return [setAsideChange(repo, path, saved)]
    file.original = saved
    const copy = keepCopy(repo, path, original)
    return [`${path} was saved while the jobs ran, and that is not staged. The version from before the jobs is ${copy}`]
  }

  function giveBack({ path, original, shown }: HeldFile): string[] {
    const fixed = fixes.has(path)
    if (!shown && !fixed) return []
    const expected = fixed ? fixes.get(path) : shown
    if (expected && fixed && !fixesAreStaged) keepUndone(repo, path, expected)
    const withFix = fixed && fixesAreStaged ? combine(repo, shown ?? original, original, expected) : original
    const collided = withFix === COLLISION
    const notes = putBack(repo, {
      path,
      expected,
      wanted: collided ? original : withFix,
      byUser: !shown,
    })
    return collided
      ? [`${path}: the fix is staged, but it meets your unstaged edits, so the file stays as you left it.`, ...notes]
      : notes
  }

  return {
    noteFixes() {
      if (fixable.size === 0) return
      const modified = new Set(modifiedPaths(repo))
      for (const { path, original, shown } of files) {
        if (!fixable.has(path) || !(shown || modified.has(path))) continue
        const now = readVersion(at(path))
        if (!isSame(now, shown ?? original)) fixes.set(path, now)
      }
    },
    resetDoubtful() {
      for (const file of files) {
        const { path, shown } = file
        const now = fixes.has(path) && repeatsUnstagedEdit(file, fixes.get(path)) ? readVersion(at(path)) : undefined
        if (!now) continue
        doubted.set(path, now)
        fixes.delete(path)
        keepUndone(repo, path, now)
        writeVersion(at(path), shown)
      }
      return doubted.size > 0
    },
    fixedPaths: () => [...fixes.keys()],
    stageFixes() {
      const paths = [...fixes.keys()]
      const edited = paths.find((path) => !isSame(readVersion(at(path)), fixes.get(path)))
      if (edited) {
        const hint = 'Commit again. If a job rewrites it, give that job "fix": true.'
        throw new CcgError('blocked', `${edited} was edited after it was fixed, while other jobs ran.`, hint)
      }
      if (paths.length > 0) git(repo, ['update-index', '--remove', '-z', '--stdin'], { input: asNulList(paths) })
      fixesAreStaged = true
    },
    release() {
      if (fixes.size > 0) forgetUndone(repo)
      const notes = files.flatMap((file) => [...settleDoubt(file), ...giveBack(file)])
      removeJournal(journalFolder(repo))
      return notes
    },
  }
}

function repeatsUnstagedEdit({ original, shown }: HeldFile, fixed: Version | undefined): boolean {
  if (!shown || !original) return false
  const [staged, edited, present] = [linesOf(shown), linesOf(original), linesOf(fixed)]
  const differs = (line: string, lines: Set<string>): boolean => lines.has(line) !== staged.has(line)
  return (
    isSame(original, fixed) || [...staged, ...edited].some((line) => differs(line, edited) && differs(line, present))
  )
}

/** The staged files as a checkout would write them: through filters, and with this machine's line endings. */
function stagedVersions(repo: Repo, paths: string[]): Map<string, Version | undefined> {
  if (paths.length === 0) return new Map()
  const folder = scratchFolder()
  git(repo, ['checkout-index', `--prefix=${folder}/`, '-z', '--stdin'], { input: asNulList(paths) })
  return new Map(paths.map((path) => [path, readVersion(join(folder, path))]))
}

function refuseSecondRun(repo: Repo): void {
  const [other] = journalOwners(journalFolder(repo))
  if (other)
    throw new CcgError('failed', `Jobs are already running here, in process ${other.pid}.`, 'Wait for them to end.')
}

// Writing the staged content would replace a link or a folder, or follow a link out of the work tree.
function refuseObstructed(repo: Repo, path: string): void {
  const file = join(repo.root, path)
  let nearest = dirname(file)
  while (!existsSync(nearest)) nearest = dirname(nearest)
  const inPlainFolder = realpathSync(nearest) === nearest && lstatSync(nearest).isDirectory()
  if (inPlainFolder && (lstatSync(file, { throwIfNoEntry: false })?.isFile() ?? true)) return
  throw new CcgError(
    'blocked',
    `${path} is staged as a file, but something else now has its place, so jobs cannot read it.`,
    'Stage that change too, or unstage the file.',
  )
}
