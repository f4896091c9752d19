import type { VNode } from 'preact'
import { address, type Query } from '../../web/address.ts'
import { Await } from '../await.tsx'
import { useData } from '../data.ts'
import { adjust, nearby } from '../location.ts'
import { Badge, Empty, Time } from '../parts.tsx'
import { Charts } from './charts.tsx'
import { RecordPage } from './record.tsx'

const KINDS: [kind: string | undefined, label: string, whatComesHere: string][] = [
  [undefined, 'All', 'Once the guard is installed, each commit, merge and push is recorded here.'],
  ['review', 'Reviews', 'Each commit, and each review that you ask for, is recorded here.'],
  ['resolution', 'Resolutions', 'Each conflicted file that the merge driver handles is recorded here.'],
  ['merge', 'Merges', 'Each finished merge is recorded here.'],
  ['push', 'Scorecards', 'Each push is scored and recorded here.'],
  [
    'agent',
    'Agents',
    "An agent's denied calls and the supervisor's rounds come here. Its edits replay under Architecture.",
  ],
]

export const HistoryView = ({ query }: { query: Query }): VNode =>
  query.id ? <RecordPage key={query.id} query={query} /> : <Overview query={query} />

function Overview({ query: { path, kind, limit } }: { query: Query }): VNode {
  const history = useData('history', { kind, path, limit })
  return (
    <div class="view">
      <div class="toolbar">
        <nav class="tabs" aria-label="Kind of record">
          {KINDS.map(([each, label]) => (
            <a key={label} href={address('history', { kind: each })} aria-current={each === (path ? 'review' : kind)}>
              {label}
            </a>
          ))}
        </nav>
        <input
          type="search"
          aria-label="Path"
          placeholder="Reviews of a file or folder"
          value={path ?? ''}
          onInput={({ currentTarget }) => adjust({ path: currentTarget.value })}
        />
      </div>
      <div class="panes">
        <div class="pane grow">
          <Await of={history} doing="Reading the ledger">
            {({ entries, more }) => (
              <>
                {entries.map(({ id, ts, kind, outcome, title, note }) => (
                  <a key={id} class="row entry" href={nearby({ id })}>
                    <span class="muted">{kind}</span>
                    <span>
                      <Badge word={outcome} />
                    </span>
                    <span class="stack grow">
                      <span class="clip">{title}</span>
                      <small class="clip">{note}</small>
                    </span>
                    <Time ts={ts} />
                  </a>
                ))}
                {more && (
                  <a class="row" href={nearby({ limit: 2 * entries.length })}>
                    Older records
                  </a>
                )}
                {entries.length === 0 && (
                  <Empty title={path ? 'No review has touched that path.' : 'Nothing is on record yet.'}>
                    {path ? 'Paths count from the root of the repository.' : KINDS.find(([each]) => each === kind)?.[2]}
                  </Empty>
                )}
              </>
            )}
          </Await>
        </div>
        <aside class="pane wide" aria-label="Charts">
          <Await of={useData('trends')} doing="Counting">
            {(trends) => <Charts {...trends} />}
          </Await>
        </aside>
      </div>
    </div>
  )
}
