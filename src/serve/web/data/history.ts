import { CcgError } from '../../../errors.ts'
import { listCommits } from '../../../git/history.ts'
import { entriesById, latestEntries, reviewsOfPath } from '../../../ledger/history.ts'
import { readLedger } from '../../../ledger/ledger.ts'
import { type Spend, spendBy } from '../../../ledger/spend.ts'
import { type Entry, type RecordKind, TABLES } from '../../../ledger/tables.ts'
import { type FindingCount, findingsByDay } from '../../../ledger/trends.ts'
import { mapSides, type Side } from '../../../merge/engine/segments.ts'
import { stateOf } from '../../../merge/plan.ts'
import { readStored } from '../../../merge/store.ts'
import type { ConflictSummary, Merge, Resolution } from '../../../records/merge.ts'
import type { Push } from '../../../records/push.ts'
import { linesOf } from '../../../review/models/excerpt.ts'
import { redact } from '../../../secrets/redact.ts'
import { safe, safeLines } from '../../../terminal/safe.ts'
import type { Query } from '../address.ts'
import type { Site } from '../site.ts'
import { type Summary, summarise } from './summaries.ts'
import { withheld } from './withheld.ts'

export interface ShownConflict extends Record<Side, string>, Omit<ConflictSummary, 'line'> {
  /** Absent while it is open. */
  result?: string
  /** The lines around it. */
  before: string[]
  after: string[]
}

export interface ShownRecord extends Entry {
  summary: Summary
  /** Of a resolution. */
  sides?: { labels: Record<Side, string>; conflicts: ShownConflict[] }
  withheld?: string
  /** Of the commits that a push or a merge names, by id, as far as git still has them. */
  subjects?: Record<string, string>
}

export interface Trends {
  /** Local dates, oldest first. */
  days: string[]
  findings: FindingCount[]
  spend: Record<'day' | 'model', Spend[]>
}

const KINDS = (Object.keys(TABLES) as RecordKind[]).filter((kind) => kind !== 'model-call')
const [PAGE, MOST_ENTRIES] = [100, 5000]
const DAYS = 30
const CONTEXT_LINES = 3

/** The newest records of a `kind`, or the reviews of a `path`. */
export function history({ repo }: Site, { kind, path, limit }: Query): { entries: Summary[]; more: boolean } {
  const most = Math.min(Math.max(Number.parseInt(limit ?? '', 10) || PAGE, 1), MOST_ENTRIES)
  const kinds = KINDS.filter((each) => !kind || each === kind)
  const entries = readLedger(repo, (ledger) =>
    path ? reviewsOfPath(ledger, path.replace(/^\.\/|\/$/g, ''), most + 1) : latestEntries(ledger, kinds, most + 1),
  )
  return { entries: entries.slice(0, most).map(summarise), more: entries.length > most && most < MOST_ENTRIES }
}

export function entryOf({ repo }: Site, id: string): Entry {
  const [entry, another] = readLedger(repo, (ledger) => entriesById(ledger, id))
  if (!entry || another) throw new CcgError('usage', `No single record matches "${id}".`)
  return entry
}

export function record(site: Site, { id = '' }: Query): ShownRecord {
  const entry = entryOf(site, id)
  const shown = { ...entry, summary: summarise(entry) }
  if (entry.kind === 'merge') return { ...shown, subjects: subjectsOf(site, (entry.record as Merge).incoming) }
  if (entry.kind === 'push')
    return { ...shown, subjects: subjectsOf(site, (entry.record as Push).commits?.map((commit) => commit.id) ?? []) }
  if (entry.kind !== 'resolution') return shown
  const resolution = entry.record as Resolution
  const reason = withheld(resolution.path)
  if (reason) return { ...shown, withheld: reason }
  const { plan, labels } = readStored(site.repo, resolution)
  const masked = (text: string): string => safeLines(redact(text))
  const cleanLines = (at: number): string[] => (plan[at]?.kind === 'clean' ? linesOf(masked(plan[at].text)) : [])
  const conflicts = plan
    .flatMap((segment, at) => (segment.kind === 'clean' ? [] : { segment, at }))
    .map(({ segment, at }) => ({
      ...mapSides(segment, masked),
      before: cleanLines(at - 1).slice(-CONTEXT_LINES),
      after: cleanLines(at + 1).slice(0, CONTEXT_LINES),
      state: stateOf(segment),
      ...(segment.kind === 'resolved' && { result: masked(segment.text), rule: segment.rule, reason: segment.reason }),
    }))
  return { ...shown, sides: { labels, conflicts } }
}

const subjectsOf = ({ repo }: Site, tips: string[]): Record<string, string> =>
  Object.fromEntries(
    listCommits(repo, { tips, known: [] }, '--no-walk').map(({ id, subject }) => [id, safe(redact(subject))]),
  )

export const trends = ({ repo }: Site): Trends =>
  readLedger(repo, (ledger) => ({
    // Swedish dates are ISO dates.
    days: Array.from({ length: DAYS }, (_, at) =>
      new Date(new Date().setHours(12 - 24 * (DAYS - 1 - at))).toLocaleDateString('sv'),
    ),
    findings: findingsByDay(ledger, DAYS),
    spend: { day: spendBy(ledger, 'day', DAYS), model: spendBy(ledger, 'model', DAYS) },
  }))
