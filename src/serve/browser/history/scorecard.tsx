import type { VNode } from 'preact'
import { standing, withCommit } from '../../../push/wording.ts'
import type { Push } from '../../../records/push.ts'
import { RiskSection } from '../changes/review.tsx'
import { FindingCard } from '../finding.tsx'
import { Badge, Section } from '../parts.tsx'

export const Scorecard = ({ refs, checks, risk, findings }: Push): VNode => (
  <>
    <div class="cards">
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
      <Section title="Refs">
        {refs.map((ref) => (
          <div key={ref.name} class="row">
            <code class="grow">
              {ref.name} → {ref.onto}
            </code>
            <small>{standing(ref)}</small>
          </div>
        ))}
      </Section>
      <RiskSection risk={risk} />
    </div>
    {findings.map((finding) => (
      <FindingCard key={finding.id + finding.commit} finding={withCommit(finding)} />
    ))}
  </>
)
