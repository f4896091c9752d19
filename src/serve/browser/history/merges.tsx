import type { VNode } from 'preact'
import type { Merge } from '../../../records/merge.ts'
import { address } from '../../web/address.ts'
import type { ShownRecord } from '../../web/data/history.ts'
import { FindingCard } from '../finding.tsx'
import { Badge, Section } from '../parts.tsx'

/** Each conflict's result between the two sides. */
export const Conflicts = ({ labels, conflicts }: NonNullable<ShownRecord['sides']>): VNode => (
  <>
    {conflicts.map(({ state, rule, reason, base, ours, theirs, result }, at) => (
      <section key={at} class="conflict">
        <div class="row">
          <strong>
            Conflict {at + 1} of {conflicts.length}
          </strong>
          <Badge word={state} />
          <span class="muted grow">{[rule, reason].filter(Boolean).join(': ')}</span>
        </div>
        <div class="sides">
          <Side title="Ours" note={labels.ours} text={ours} base={base} />
          {result !== undefined && <Side title={state === 'held' ? 'Proposal' : 'Result'} text={result} base={base} />}
          <Side title="Theirs" note={labels.theirs} text={theirs} base={base} />
        </div>
        {base && (
          <div class="sides">
            <Side title="Base" text={base} base={base} />
          </div>
        )}
      </section>
    ))}
  </>
)

function Side({ title, note, text, base }: { title: string; note?: string; text: string; base: string }): VNode {
  const known = new Set(base.split('\n'))
  const lines = text ? text.replace(/\n$/, '').split('\n') : []
  return (
    <figure class="card">
      <figcaption class="clip">
        <strong>{title}</strong> <span class="muted">{note}</span>
      </figcaption>
      {lines.map((line, at) => (
        <div key={at} class={`line ${known.has(line) ? '' : 'added'}`}>
          <span class="sign">{known.has(line) ? ' ' : '+'}</span>
          <code>{line}</code>
        </div>
      ))}
      {lines.length === 0 && <p class="note">Nothing</p>}
    </figure>
  )
}

export const MergePage = ({ resolved, lockFiles, semantic }: Merge): VNode => (
  <>
    <Section title="Resolved files" count={resolved.length}>
      {resolved.map(({ id, path }) => (
        <a key={id} class="row" href={address('history', { id })}>
          <code>{path}</code>
        </a>
      ))}
    </Section>
    {lockFiles.length > 0 && (
      <Section title="Changed lock files">
        {lockFiles.map(({ path, command }) => (
          <div key={path} class="row">
            <code>{path}</code> <code class="muted">{command}</code>
          </div>
        ))}
      </Section>
    )}
    {semantic && (
      <Section title="Broken by the merge" count={semantic.conflicts.length}>
        {semantic.conflicts.map((finding) => (
          <FindingCard key={finding.id} finding={finding} />
        ))}
        {semantic.unchecked && <p class="note">Not checked in full: {semantic.unchecked}</p>}
      </Section>
    )}
  </>
)
