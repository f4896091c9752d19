import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import type { Query } from '../../web/address.ts'
import { type Box, type Diagram, LEVELS } from '../../web/architecture/diagram.ts'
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
            <li key={each} aria-current={each === level}>
              {each}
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
  const current = focused ?? boxes.findLast(({ lines }) => lines && lines[0] <= line && line <= lines[1])
  const lines = focused?.lines ?? (line ? (current?.lines ?? [line, line]) : undefined)
  const start = level === 'logic' ? boxes[0]?.lines?.[0] : undefined
  return (
    <div class="panes">
      {boxes.length > 0 ? (
        <Canvas {...{ diagram, diagramKey, current }} onFocus={({ id }) => setFocus({ id, line })} />
      ) : (
        <Empty title="There is nothing to draw here.">The code map knows of no function or type in it.</Empty>
      )}
      <aside class={`pane ${path ? 'wide' : 'narrow'}`} aria-label="Details">
        {!path && <BoxList title="Drawn" boxes={boxes} most={40} />}
        {folded.length > 0 && level !== 'logic' && <BoxList title="Folded" boxes={folded} most={path ? 0 : 20} />}
        {path && <Source path={path} lines={lines ?? (start ? [start, start] : undefined)} />}
      </aside>
    </div>
  )
}

const BoxList = ({ title, boxes, most }: { title: string; boxes: Box[]; most: number }): VNode => (
  <Section title={title} count={boxes.length}>
    <Capped items={boxes} most={most}>
      {({ id, label, about, href, changed }) => (
        <a key={id} class="row" href={href}>
          <span class="stack grow">
            <code class="clip">{label}</code>
            <small class="clip">{about}</small>
          </span>
          {changed && <Badge word="changed" />}
        </a>
      )}
    </Capped>
  </Section>
)

const Source = ({ path, lines }: { path: string; lines?: [number, number] }): VNode => (
  <div class="source">
    <Await of={useData('source', { path })} doing="Reading the file">
      {(code) => <CodeView code={code} lines={lines} />}
    </Await>
  </div>
)
