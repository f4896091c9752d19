import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { plural } from '../../../text.ts'
import type { Query } from '../../web/address.ts'
import { type Box, boxAt, type Diagram, LEVELS, type Level } from '../../web/architecture/diagram.ts'
import { Await } from '../await.tsx'
import { CodeView } from '../code.tsx'
import { useData } from '../data.ts'
import { useKeys } from '../keys.ts'
import { adjust, go } from '../location.ts'
import { Badge, Capped, Empty, Section } from '../parts.tsx'
import { Canvas } from './canvas.tsx'
import { Timeline } from './timeline.tsx'

export function ArchitectureView({ query }: { query: Query }): VNode {
  const loaded = useData('architecture', query)
  const repository = useData('repository').data?.key
  const { crumbs = [], level } = loaded.data ?? {}
  const diagramKey = `${repository} ${crumbs.at(-1)?.href}`
  const showsOutside = query.outside !== 'off'
  const hrefOf = (wanted: Level): string | undefined =>
    crumbs.findLast(({ href }) => (new URL(href, location.href).searchParams.get('level') ?? 'context') === wanted)
      ?.href
  useKeys({ u: () => go(crumbs.at(-2)?.href ?? '/architecture') })
  return (
    <div class="view">
      <div class="toolbar">
        <nav class="crumbs grow" aria-label="Breadcrumbs">
          {crumbs.map(({ label, href }) => (
            <a key={href} href={href} class="clip">
              {label}
            </a>
          ))}
        </nav>
        {(level === 'components' || level === 'code') && (
          <button type="button" onClick={() => adjust({ outside: showsOutside ? 'off' : undefined })}>
            {showsOutside ? 'Hide' : 'Show'} outside links
          </button>
        )}
        <ol class="levels" aria-label="Level">
          {LEVELS.map((each) => (
            <li key={each} aria-current={each === level} title={hrefOf(each) ? undefined : 'Open a box to go deeper'}>
              <a href={hrefOf(each)}>{each}</a>
            </li>
          ))}
        </ol>
      </div>
      <Await of={loaded} doing="Mapping the code">
        {(diagram) => repository && <Panes key={diagramKey} {...{ diagram, diagramKey }} line={Number(query.line)} />}
      </Await>
      <Timeline />
    </div>
  )
}

function Panes({ diagram, diagramKey, line }: { diagram: Diagram; diagramKey: string; line: number }): VNode {
  const { level, boxes, folded, path } = diagram
  // A line in the address, as the timeline sets it, overrules an earlier focus.
  const [focus, setFocus] = useState<{ id: string; line: number }>()
  const focused = Object.is(focus?.line, line) ? boxes.find(({ id }) => id === focus?.id) : undefined
  const current = focused ?? boxAt(boxes, line)
  const lines = focused?.lines ?? (line ? (current?.lines ?? [line, line]) : undefined)
  const start = (level === 'logic' ? boxes[0] : boxes.find(({ changed }) => changed))?.lines?.[0]
  return (
    <div class="panes">
      {boxes.length > 0 ? (
        <Canvas {...{ diagram, diagramKey, current }} onFocus={({ id }) => setFocus({ id, line })} />
      ) : (
        <Empty title="There is nothing to draw here.">The code map knows of no function or type in it.</Empty>
      )}
      <aside class={`pane ${path ? 'wide' : 'narrow'}`} aria-label="Details">
        {!path && <BoxList title="In the diagram" boxes={boxes} />}
        {!path && folded.length > 0 && <BoxList title="Not drawn" boxes={folded} />}
        {level === 'code' && folded.length > 0 && (
          <details class="more">
            <summary>{plural(folded.length, 'box', 'boxes')} not drawn</summary>
            {folded.map(BoxRow)}
          </details>
        )}
        {path && <Source path={path} lines={lines ?? (start ? [start, start] : undefined)} />}
      </aside>
    </div>
  )
}

const BoxList = ({ title, boxes }: { title: string; boxes: Box[] }): VNode => (
  <Section title={title} count={boxes.length}>
    <Capped items={boxes} most={30}>
      {BoxRow}
    </Capped>
  </Section>
)

const BoxRow = ({ id, label, about, href, changed }: Box): VNode => (
  <a key={id} class="row" href={href}>
    <span class="stack grow">
      <code class="clip">{label}</code>
      <small class="clip">{about}</small>
    </span>
    {changed && <Badge word="changed" />}
  </a>
)

const Source = ({ path, lines }: { path: string; lines?: [number, number] }): VNode => (
  <div class="source">
    <Await of={useData('source', { path })} doing="Reading the file">
      {(code) => <CodeView code={code} lines={lines} />}
    </Await>
  </div>
)
