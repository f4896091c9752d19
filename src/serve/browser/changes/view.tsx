import type { VNode } from 'preact'
import { SOURCE_NAMES } from '../../../review/wording.ts'
import { address, type Query } from '../../web/address.ts'
import { Await } from '../await.tsx'
import { useData } from '../data.ts'
import { Empty } from '../parts.tsx'
import { Impact } from './impact.tsx'
import { ReviewedFiles, ReviewFacts } from './review.tsx'

const SCOPES: [scope: string | undefined, label: string, whenEmpty: string][] = [
  [undefined, 'Latest', 'Nothing has been written or committed yet.'],
  ['staged', 'Staged', 'Nothing is staged.'],
  ['worktree', 'Work tree', 'The work tree is clean.'],
  ['branch', 'Branch', 'Nothing differs from the default branch.'],
]

export function ChangesView({ query }: { query: Query }): VNode {
  const { scope } = query
  const change = useData('change', { scope })
  const { review, onRecord, superseded } = change.data ?? {}
  return (
    <div class="view">
      <div class="toolbar">
        <nav class="tabs" aria-label="Scope">
          {SCOPES.map(([each, label]) => (
            <a key={label} href={address('changes', { scope: each })} aria-current={each === scope}>
              {label}
            </a>
          ))}
        </nav>
        {review && <h1>{scope === 'branch' ? 'branch and work tree' : SOURCE_NAMES[review.source]}</h1>}
        {review && <ReviewFacts review={review} />}
        {superseded && <span class="muted aside">From an earlier review: a commit will check again</span>}
        {review && !onRecord && (
          <span class="muted aside">
            A preview: <code>ccg review</code> puts one on record
          </span>
        )}
      </div>
      <Await of={change} doing="Reading the change">
        {({ review }) =>
          review ? (
            <div class="panes" key={scope}>
              <ReviewedFiles review={review} of={{ scope }} query={query} />
              <Impact scope={scope} />
            </div>
          ) : (
            <Empty title={SCOPES.find(([each]) => each === scope)?.[2] ?? 'Nothing has changed.'}>
              This page follows your edits as you save them.
            </Empty>
          )
        }
      </Await>
    </div>
  )
}
