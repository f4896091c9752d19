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

function Details({ kind, record, sides, withheld }: ShownRecord): VNode {
  if (withheld) return <p class="note">{withheld}</p>
  if (sides) return <Conflicts {...sides} />
  if (kind === 'merge') return <MergePage {...(record as Merge)} />
  if (kind === 'push') return <Scorecard {...(record as Push)} />
  return (
    <dl class="facts">
      {Object.entries(record).map(([key, value]) => (
        <>
          <dt>{key}</dt>
          <dd>{typeof value === 'string' ? value : JSON.stringify(value)}</dd>
        </>
      ))}
    </dl>
  )
}
