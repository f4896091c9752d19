import type { VNode } from 'preact'
import type { Merge } from '../../../records/merge.ts'
import type { Push } from '../../../records/push.ts'
import type { Review } from '../../../records/review.ts'
import type { Query } from '../../web/address.ts'
import type { ShownRecord } from '../../web/data/history.ts'
import { Await } from '../await.tsx'
import { ReviewedFiles, ReviewFacts } from '../changes/review.tsx'
import { useData } from '../data.ts'
import { useKeys } from '../keys.ts'
import { go, nearby } from '../location.ts'
import { Badge, Time } from '../parts.tsx'
import { Conflicts, MergePage } from './merges.tsx'
import { Scorecard } from './scorecard.tsx'

const PLUMBING = ['id', 'ts', 'type', 'request']

const inWords = (value: unknown): string =>
  value && typeof value === 'object' ? Object.values(value).map(inWords).join(' · ') : String(value)

export function RecordPage({ query }: { query: Query }): VNode {
  const back = nearby({ id: undefined, file: undefined, line: undefined })
  useKeys({ u: () => go(back) })
  return (
    <Await of={useData('record', { id: query.id })} doing="Reading the ledger">
      {(shown) => {
        const { kind, record, summary } = shown
        const review = kind === 'review' && (record as Review)
        return (
          <div class="view">
            <div class="toolbar">
              <a href={back}>← History</a>
              <h1>{kind}</h1>
              {review ? <ReviewFacts review={review} /> : <Badge word={summary.outcome} />}
              <span class="clip grow">{!review && [summary.title, summary.note].filter(Boolean).join(' · ')}</span>
              <Time ts={record.ts} />
            </div>
            <div class="panes">
              {review ? (
                <ReviewedFiles review={review} of={{ id: record.id }} query={query} />
              ) : (
                <div class="pane grow padded">
                  <Details {...shown} />
                </div>
              )}
            </div>
          </div>
        )
      }}
    </Await>
  )
}

function Details({ kind, record, sides, withheld, subjects }: ShownRecord): VNode {
  if (withheld) return <p class="note">{withheld}</p>
  if (sides) return <Conflicts {...sides} />
  if (kind === 'merge') return <MergePage {...(record as Merge)} subjects={subjects} />
  if (kind === 'push') return <Scorecard {...(record as Push)} subjects={subjects} />
  return (
    <dl class="facts">
      {Object.entries(record)
        .filter(([key]) => !PLUMBING.includes(key))
        .map(([key, value]) => (
          <>
            <dt>{key}</dt>
            <dd>{inWords(value)}</dd>
          </>
        ))}
    </dl>
  )
}
