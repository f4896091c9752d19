import type { VNode } from 'preact'
import type { Finding } from '../../records/finding.ts'
import { differs, placeOf, stanceOf, standingOf } from '../../review/wording.ts'
import { Badge } from './parts.tsx'

/** Where the models diverge, what each says stands side by side. */
export function FindingCard({ finding }: { finding: Finding }): VNode {
  const { id, severity, title, detail, source, consensus } = finding
  return (
    <article class={`finding ${severity}`} tabIndex={-1}>
      <header>
        <Badge word={severity} /> <strong>{title}</strong>
      </header>
      <p>{detail}</p>
      {consensus && differs(consensus) && (
        <div class="sides">
          {consensus.positions.map((position) => (
            <div key={position.role + position.model} class="position">
              <code>{position.model}</code> <span class="muted">{stanceOf(position)}</span>
              <p>{position.text}</p>
            </div>
          ))}
        </div>
      )}
      <small>
        {placeOf(finding)} · {source}
        {consensus && ` · ${standingOf(consensus)}`} · <code>ccg dismiss {id}</code>
      </small>
    </article>
  )
}
