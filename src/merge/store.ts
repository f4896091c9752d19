// The texts behind each resolution. They may hold secrets, so they stay out of the ledger: they are git blobs in a
// store of their own, which `git gc` never prunes and no push can send.
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { CcgError } from '../errors.ts'
import { asLines } from '../git/history.ts'
import { type Three, toFiles } from '../git/line-merge.ts'
import { readObjects } from '../git/objects.ts'
import { type Repo, sharedState } from '../git/repo.ts'
import { git, splitLines } from '../git/run.ts'
import { spool } from '../ledger/spool.ts'
import type { Resolution } from '../records/merge.ts'
import { stamp } from '../records/stamp.ts'
import type { Conflict } from './conflict.ts'
import type { Segment } from './engine/segments.ts'
import type { Drawn } from './plan.ts'

// As long as git's reflog.
const KEPT_DAYS = 90

export interface Stored {
  versions: Three<Buffer>
  result: Buffer
  plan: Segment[]
  labels: Three<string>
}

/** Records a resolution with all that is needed to inspect and undo it. The spool spares the driver opening SQLite. */
export function keepResolution(repo: Repo, conflict: Conflict, drawn: Drawn, setAside?: boolean): Resolution {
  const { path, labels, incoming } = conflict
  const files = {
    ...conflict.files,
    ...toFiles({ result: drawn.bytes, plan: JSON.stringify({ plan: drawn.plan, labels }) }),
  }
  mkdirSync(folderOf(repo), { recursive: true })
  const input = asLines(Object.values(files))
  const ids = splitLines(git(storeOf(repo), ['hash-object', '-w', '--no-filters', '--stdin-paths'], { input }))
  const blobs = Object.fromEntries(Object.keys(files).map((name, index) => [name, ids[index]])) as Resolution['blobs']
  const record = {
    ...stamp(),
    path,
    outcome: drawn.outcome,
    conflicts: drawn.conflicts,
    incoming,
    blobs,
    setAside,
  }
  spool(repo, { kind: 'resolution', record })
  forgetOldTexts(repo)
  return record
}

export function noteDecision(repo: Repo, resolution: Resolution | undefined, decision: Resolution['decision']): void {
  const record = resolution && { ...resolution, decision }
  if (record) spool(repo, { kind: 'resolution', record })
}

export function readStored(repo: Repo, { id, blobs }: Resolution): Stored {
  mkdirSync(folderOf(repo), { recursive: true })
  const ids = [blobs.base, blobs.ours, blobs.theirs, blobs.result, blobs.plan]
  const [base, ours, theirs, result, plan] = readObjects(storeOf(repo), ids)
  if (!base || !ours || !theirs || !result || !plan) {
    throw new CcgError(
      'failed',
      `The texts of resolution ${id} are no longer in ${folderOf(repo)}.`,
      `They are kept for ${KEPT_DAYS} days.`,
    )
  }
  return { versions: { base, ours, theirs }, result, ...JSON.parse(plan.toString()) }
}

// At most once a day. Git renews the date of a blob that is written again.
function forgetOldTexts(repo: Repo): void {
  const daysOld = (path: string): number =>
    (Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0)) / 86_400_000
  const marker = join(folderOf(repo), 'pruned')
  if (daysOld(marker) < 1) return
  writeFileSync(marker, '')
  for (const entry of readdirSync(folderOf(repo), { recursive: true, encoding: 'utf8' })) {
    const path = join(folderOf(repo), entry)
    if (/^\w\w[\\/]/.test(entry) && daysOld(path) > KEPT_DAYS) rmSync(path, { force: true })
  }
}

const folderOf = (repo: Repo): string => sharedState(repo, 'merge-objects')

const storeOf = (repo: Repo): Repo => ({
  ...repo,
  env: { ...repo.env, GIT_OBJECT_DIRECTORY: folderOf(repo), GIT_ALTERNATE_OBJECT_DIRECTORIES: undefined },
})
