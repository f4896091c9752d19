import type { Workspace } from '../../config/load.ts'
import { messageOf } from '../../errors.ts'
import { resolveRevision } from '../../git/objects.ts'
import { findRemote } from '../../git/remotes.ts'
import { type GitPlace, git } from '../../git/run.ts'
import { gitUnattended } from '../../git/unattended.ts'
import type { ScoredCommit, SharedReview } from '../../records/push.ts'
import { followNotes } from './follow.ts'
import { fetchedNotesRef, NOTES_REF, notesRefspec } from './refs.ts'

// The code's own connection is open and idle meanwhile.
const DEADLINE_MS = 10_000
const ATTEMPTS = 5

/** Notes these commits' reviews and exchanges notes with the remote. It never throws: the result is a warning. */
export async function shareReviews(
  workspace: Workspace,
  destination: string,
  commits: ScoredCommit[],
): Promise<string | undefined> {
  const { repo } = workspace
  try {
    followNotes(workspace)
    const remote = findRemote(repo, destination)
    if (remote === undefined) return 'Review summaries are shared only with a named remote.'
    addSummaries(repo, commits)
    if (await exchange(repo, remote)) return undefined
    return `${remote} did not take the review summaries in ${NOTES_REF}. They go with the next push.`
  } catch (error) {
    return `Review summaries were not shared: ${messageOf(error)}`
  }
}

// One `git notes append` per commit would be a process each. The new notes are imported in one go and merged in.
function addSummaries(place: GitPlace, commits: ScoredCommit[]): void {
  const committer = git(place, ['var', 'GIT_COMMITTER_IDENT'])
  const by = committer.replace(/ <.*/, '').slice(0, 100)
  const notes = commits.flatMap(({ id, review: { state, verdict, models } }) => {
    if (state !== 'reviewed' && state !== 'forced' && state !== 'skipped') return []
    const summary: SharedReview = { by, state, verdict, models }
    return `N inline ${id}\n${data(JSON.stringify(summary))}`
  })
  if (notes.length === 0) return
  const batch = `refs/notes/ccg-batch-${process.pid}`
  const input = `commit ${batch}\ncommitter ${committer}\n${data('Add review summaries')}${notes.join('')}`
  git(place, ['fast-import', '--quiet', '--force'], { input })
  try {
    mergeNotes(place, batch)
  } finally {
    git(place, ['update-ref', '-d', batch])
  }
}

const data = (line: string): string => `data ${Buffer.byteLength(line) + 1}\n${line}\n`

// A summary is one line, so the union of lines loses nobody's.
function mergeNotes(place: GitPlace, from: string): void {
  git(place, ['notes', `--ref=${NOTES_REF}`, 'merge', '--quiet', '--strategy=cat_sort_uniq', from])
}

// Never forced: when another clone got there first, its notes are fetched and merged, and the push is tried again.
async function exchange(place: GitPlace, remote: string): Promise<boolean> {
  const deadline = Date.now() + DEADLINE_MS
  const quietly = ['--quiet', '--recurse-submodules=no']
  const fetch = ['fetch', ...quietly, '--no-tags', '--no-write-fetch-head', '--no-auto-gc', '--refmap=']
  const push = ['push', ...quietly, '--no-verify', '--no-follow-tags']
  let rejectedAt: string | undefined
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    if (!(await gitUnattended(place, [...fetch, '--', remote, notesRefspec(remote)], deadline))) return false
    const theirs = resolveRevision(place, fetchedNotesRef(remote))
    // Nobody else wrote meanwhile, so the remote refuses notes as such.
    if (attempt > 1 && theirs === rejectedAt) return false
    if (theirs) mergeNotes(place, theirs)
    if (resolveRevision(place, NOTES_REF) === theirs) return true
    if (await gitUnattended(place, [...push, '--', remote, `${NOTES_REF}:${NOTES_REF}`], deadline)) return true
    rejectedAt = theirs
  }
  return false
}
