import type { VNode } from 'preact'
import { needsALook, reviewLabel, shortId, standing, withCommit } from '../../../push/wording.ts'
import type { Push } from '../../../records/push.ts'
import { grouped } from '../../../text.ts'
import type { ShownRecord } from '../../web/data/history.ts'
import { RiskSection } from '../changes/review.tsx'
import { FindingCard } from '../finding.tsx'
import { Badge, Section } from '../parts.tsx'

export const Scorecard = ({
  refs,
  checks,
  risk,
  findings,
  commits = [],
  commitCount,
  subjects,
}: Push & Pick<ShownRecord, 'subjects'>): VNode => (
  <>
    <div class="cards even">
      <Section title="Checks">
        {checks.map(({ name, result, detail }) => (
          <div key={name} class="row">
            <span class="stack grow">
              {name}
              <small>{detail}</small>
            </span>
            <Badge word={result} />
          </div>
        ))}
      </Section>
      <Section title="Commits" count={commitCount}>
        {refs.map((ref) => (
          <div key={ref.name} class="row">
            <code class="grow">
              {ref.name} → {ref.onto}
            </code>
            <small>{standing(ref)}</small>
          </div>
        ))}
        {commits.map(({ id, review }) => (
          <div key={id} class="row">
            <span class="stack grow">
              <span class="clip">{subjects?.[id] ?? 'No longer in this clone'}</span>
              <small class={needsALook(review) ? 'bad' : ''}>
                {shortId(id)} · {reviewLabel(review)}
              </small>
            </span>
          </div>
        ))}
        {commitCount > commits.length && <p class="note">{grouped(commitCount - commits.length)} not listed</p>}
      </Section>
      <RiskSection risk={risk} />
    </div>
    {findings.map((finding) => (
      <FindingCard key={finding.id + finding.commit} finding={withCommit(finding)} />
    ))}
  </>
)
