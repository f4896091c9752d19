// Each kind of ledger record as a row of `log` and as a page of `show`.
import type { Entry, RecordKind } from '../../ledger/tables.ts'
import type { Bypass, Dismissal } from '../../records/gate.ts'
import type { Push } from '../../records/push.ts'
import type { Review } from '../../records/review.ts'
import { sizeOf } from '../../review/wording.ts'
import { dim, yellow } from '../../terminal/colour.ts'
import { wrap } from '../../terminal/layout.ts'
import { safe } from '../../terminal/safe.ts'
import { plural } from '../../text.ts'
import { agentRow } from './agent-records.ts'
import { recordId } from './merge-lines.ts'
import { mergeEntry, resolutionEntry } from './merge-records.ts'
import { reviewView } from './review.ts'
import { verdictBadge } from './review-line.ts'
import { readinessBadge } from './scorecard.ts'
import { localTime } from './time.ts'

interface EntryView<Data> {
  row(record: Data): [outcome: string, summary: string]
  page?(record: Data): string[]
}

const view = <Data>(entryView: EntryView<Data>): EntryView<never> => entryView

const VIEWS: Partial<Record<RecordKind, EntryView<never>>> = {
  review: view<Review>({
    row: (review) => [verdictBadge(review.verdict), reviewText(review)],
    page: (review) => reviewView({ review, reused: false }, true),
  }),
  bypass: view<Bypass>({ row: ({ kind, reason }) => [yellow(`! ${kind}`), safe(reason)] }),
  merge: view(mergeEntry),
  resolution: view(resolutionEntry),
  push: view<Push>({
    row: ({ decision, readiness, commitCount, refs, remote }) => [
      `↑ ${decision}`,
      `${readinessBadge(readiness)} · ${plural(commitCount, 'commit')} ${dim(safe(`${refs.map(({ name }) => name).join(' ')} to ${remote}`))}`,
    ],
  }),
  agent: view({ row: agentRow }),
  dismissal: view<Dismissal>({
    row: (dismissal) => [dismissal.undone ? '  restored' : '  dismissed', dismissalText(dismissal)],
  }),
}

/** The kinds that `log` lists. */
export const LOGGED_KINDS = Object.keys(VIEWS) as RecordKind[]

export const entryRow = ({ kind, record }: Entry): string[] => [
  dim(recordId(record)),
  localTime(record.ts),
  ...(VIEWS[kind]?.row(record as never) ?? [kind]),
]

export function entryPage(entry: Entry): string[] {
  const page = VIEWS[entry.kind]?.page?.(entry.record as never)
  const fields = (): string[] =>
    Object.entries(entry.record).flatMap(([key, value]) =>
      wrap(safe(typeof value === 'string' ? value : JSON.stringify(value)), `  ${dim(`${key}:`)} `),
    )
  return [dim(`${entry.kind} of ${localTime(entry.record.ts)}`), ...(page ?? fields())]
}

export const dismissalText = ({ file, title, reason }: Dismissal): string =>
  safe([file, title, reason && `(${reason})`].filter(Boolean).join(' '))

function reviewText(review: Review): string {
  const { findings, files } = review
  const found = findings.length > 0 ? `${plural(findings.length, 'finding')} · ` : ''
  return `${found}${sizeOf(review)} ${dim(
    safe(
      files
        .slice(0, 5)
        .map(({ path }) => path)
        .join(' '),
    ),
  )}`
}
