import type { VNode } from 'preact'
import { shortId } from '../../../push/wording.ts'
import type { Merge } from '../../../records/merge.ts'
import { address } from '../../web/address.ts'
import type { ShownConflict, ShownRecord } from '../../web/data/history.ts'
import { Await } from '../await.tsx'
import { useData } from '../data.ts'
import { FindingCard } from '../finding.tsx'
import { Badge, Section } from '../parts.tsx'

/** A merge's page shows the conflicts of this many files, and links to the rest. */
const MOST_OPENED = 5

/** Each conflict's result between the two sides. */
export const Conflicts = ({ labels, conflicts }: NonNullable<ShownRecord['sides']>): VNode => (
  <>
    {conflicts.map((conflict, at) => {
      const { state, rule, reason, base, ours, theirs, result } = conflict
      return (
        <section key={at} class="conflict">
          <div class="row">
            <strong>
              Conflict {at + 1} of {conflicts.length}
            </strong>
            <Badge word={state} />
            <span class="muted grow">{[rule, reason].filter(Boolean).join(': ')}</span>
          </div>
          <div class="sides">
            <Side title="Ours" note={labels.ours} text={ours} of={conflict} />
            {result !== undefined && (
              <Side title={state === 'held' ? 'Proposal' : 'Result'} text={result} of={conflict} />
            )}
            <Side title="Theirs" note={labels.theirs} text={theirs} of={conflict} />
          </div>
          {base && <Side title="Base" text={base} of={{ ...conflict, before: [], after: [] }} />}
        </section>
      )
    })}
  </>
)

function Side({ title, note, text, of }: { title: string; note?: string; text: string; of: ShownConflict }): VNode {
  const known = new Set(of.base.split('\n'))
  const lines = text ? text.replace(/\n$/, '').split('\n') : []
  const draw = (line: string, kind = ''): VNode => (
    <div class={`line ${kind}`}>
      <span class="sign">{kind === 'added' ? '+' : ' '}</span>
      <code>{line}</code>
    </div>
  )
  return (
    <figure class="card">
      <figcaption class="clip">
        <strong>{title}</strong> <span class="muted">{note}</span>
      </figcaption>
      {of.before.map((line) => draw(line, 'context'))}
      {lines.map((line) => draw(line, known.has(line) ? '' : 'added'))}
      {lines.length === 0 && <p class="note">Nothing</p>}
      {of.after.map((line) => draw(line, 'context'))}
    </figure>
  )
}

const ConflictsOf = ({ id }: { id: string }): VNode => (
  <div class="indented">
    <Await of={useData('record', { id })} doing="Reading the ledger">
      {({ sides, withheld }) => (sides ? <Conflicts {...sides} /> : <p class="muted">{withheld}</p>)}
    </Await>
  </div>
)

export const MergePage = ({
  incoming,
  resolved,
  lockFiles,
  semantic,
  subjects,
}: Merge & Pick<ShownRecord, 'subjects'>): VNode => (
  <>
    <Section title="Merged">
      {incoming.map((id) => (
        <div key={id} class="row">
          <code class="muted">{shortId(id)}</code> {subjects?.[id]}
        </div>
      ))}
    </Section>
    <Section title="Resolved files" count={resolved.length}>
      {resolved.map(({ id, path }, at) => (
        <div key={id}>
          <a class="row" href={address('history', { id })}>
            <code>{path}</code>
          </a>
          {at < MOST_OPENED && <ConflictsOf id={id} />}
        </div>
      ))}
      {resolved.length === 0 && <p class="note">The guard had no conflict to resolve.</p>}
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
