import type { VNode } from 'preact'
import { bySeverity } from '../../../records/finding.ts'
import type { Review, Risk } from '../../../records/review.ts'
import { modelFacts, placeOf, reviewersOf, sizeOf } from '../../../review/wording.ts'
import { address, type Parameters, type Query } from '../../web/address.ts'
import { Await } from '../await.tsx'
import { CodeView } from '../code.tsx'
import { useData } from '../data.ts'
import { nearby } from '../location.ts'
import { Badge, Capped, Path, Section } from '../parts.tsx'

export const ReviewFacts = ({ review }: { review: Review }): VNode => (
  <>
    <Badge word={review.verdict} />
    <span class="muted">
      {sizeOf(review)} · {reviewersOf(review)}
    </span>
  </>
)

/** Two panes: a review's findings and files, and the diff of one. `of` names the change to the server. */
export function ReviewedFiles({ review, of, query }: { review: Review; of: Parameters; query: Query }): VNode {
  const findings = review.findings.toSorted(bySeverity)
  const paths = [...findings.map(({ file }) => file), ...review.files.map(({ path }) => path)]
  const path = paths.find((each) => each === query.file) ?? paths[0] ?? ''
  const line = Number(query.line) || 0
  const diff = useData('diff', { ...of, path })
  const remarks = [
    ...(review.models?.warnings ?? []),
    ...modelFacts(review),
    ...review.skipped.map(({ file, by, reason }) => `Not read by the ${by}: ${file} (${reason})`),
    ...review.dismissed.map((finding) => `Dismissed: ${finding.title} (${placeOf(finding)})`),
  ]
  return (
    <>
      <aside class="pane narrow" aria-label="Findings and files">
        <Section title="Findings" count={findings.length}>
          <Capped items={findings} most={8}>
            {(finding) => (
              <a key={finding.id} class="row" href={nearby({ file: finding.file, line: finding.line })}>
                <span class="stack grow">
                  <span>{finding.title}</span>
                  <Path>{placeOf(finding)}</Path>
                </span>
                <Badge word={finding.severity} />
              </a>
            )}
          </Capped>
          {findings.length === 0 && <p class="note">Nothing was found.</p>}
        </Section>
        <Section title="Files" count={review.files.length}>
          <Capped items={review.files} most={40}>
            {({ path: file, status, added, removed }) => (
              <a
                key={file}
                class="row"
                href={nearby({ file, line: undefined })}
                aria-current={file === path}
                title={file}
              >
                <span class="stack grow">
                  <span class="clip">{file.slice(file.lastIndexOf('/') + 1)}</span>
                  <Path>
                    {[file.replace(/[^/]*$/, ''), status !== 'modified' && status].filter(Boolean).join(' · ')}
                  </Path>
                </span>
                <small class="good">+{added}</small>
                <small class="bad">−{removed}</small>
              </a>
            )}
          </Capped>
        </Section>
        <RiskSection risk={review.risk} />
        {remarks.length > 0 && (
          <Section title="About this review">
            <Capped items={remarks} most={5}>
              {(remark) => <p class="note">{remark}</p>}
            </Capped>
          </Section>
        )}
      </aside>
      <div class="pane grow" key={diff.data?.path}>
        <div class="toolbar sticky">
          <code class="clip grow">{path}</code>
          <a href={address('history', { path })}>Reviews of this file</a>
        </div>
        <Await of={diff} doing="Reading the file">
          {(code) => (
            <CodeView code={code} findings={findings.filter(({ file }) => file === code.path)} lines={[line, line]} />
          )}
        </Await>
      </div>
    </>
  )
}

export const RiskSection = ({ risk }: { risk: Risk }): VNode => (
  <Section title="Risk" count={risk.score}>
    {risk.reasons.map(({ points, text }) => (
      <div key={text} class="row">
        <span class="grow">{text}</span>
        <small>{points > 0 ? `+${points}` : points}</small>
      </div>
    ))}
    {risk.reasons.length === 0 && <p class="note">Nothing adds to it.</p>}
  </Section>
)
