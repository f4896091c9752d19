// Each kind of ledger record as a row of the History view.
import type { Entry, RecordKind } from '../../../ledger/tables.ts'
import { shortId } from '../../../push/wording.ts'
import type { AgentRecord } from '../../../records/agent.ts'
import type { Bypass, Dismissal } from '../../../records/gate.ts'
import type { Merge, Resolution } from '../../../records/merge.ts'
import type { Push } from '../../../records/push.ts'
import type { Review } from '../../../records/review.ts'
import { reviewersOf, sizeOf } from '../../../review/wording.ts'
import { nameFirst, plural } from '../../../text.ts'

export interface Summary {
  id: string
  ts: string
  kind: RecordKind
  outcome: string
  title: string
  note?: string
}

type Row = Pick<Summary, 'outcome' | 'title' | 'note'>

const MOST_PATHS = 2

const ROWS: Partial<Record<RecordKind, (record: never) => Row>> = {
  review: (review: Review) => ({
    outcome: review.verdict,
    title: nameFirst(
      review.files.map(({ path }) => path),
      MOST_PATHS,
    ),
    note: `${plural(review.findings.length, 'finding')} · ${sizeOf(review)} · ${reviewersOf(review)}`,
  }),
  resolution: ({ outcome, path, conflicts, decision }: Resolution) => ({
    outcome,
    title: path,
    note: [plural(conflicts.length, 'conflict'), decision].filter(Boolean).join(' · '),
  }),
  merge: ({ how, branch, incoming, resolved }: Merge) => ({
    outcome: how === 'merge' ? 'merged' : how,
    title: `${incoming.map(shortId).join(', ')} into ${branch}`,
    note: `${plural(resolved.length, 'file')} resolved`,
  }),
  push: ({ readiness, refs, remote, commitCount, decision }: Push) => ({
    outcome: readiness,
    title: `${refs.map(({ name }) => name).join(', ')} to ${remote}`,
    note: `${plural(commitCount, 'commit')} · ${decision}`,
  }),
  bypass: ({ kind, reason }: Bypass) => ({ outcome: kind, title: reason }),
  dismissal: ({ undone, title, file }: Dismissal) => ({
    outcome: undone ? 'restored' : 'dismissed',
    title,
    note: file,
  }),
  agent: (event: AgentRecord) => ({
    outcome: event.type === 'stop' ? event.outcome : event.type,
    title: 'reason' in event ? event.reason : event.type,
    note: event.agent,
  }),
}

export const summarise = ({ kind, record }: Entry): Summary => ({
  id: record.id,
  ts: record.ts,
  kind,
  ...(ROWS[kind]?.(record as never) ?? { outcome: kind, title: record.id }),
})
