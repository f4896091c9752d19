import { Fragment, type VNode } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import type { Finding } from '../../records/finding.ts'
import { plural } from '../../text.ts'
import type { Code, CodeRow } from '../web/data/code.ts'
import { FindingCard } from './finding.tsx'

interface Props {
  code: Code
  findings?: Finding[]
  /** The lines to mark and bring into view. */
  lines?: [first: number, last: number]
}

const CONTEXT = 4
/** How many rows are drawn unasked, and how many more each click draws. */
const PAGE = 400
const MARKS = { '+': 'added', '-': 'removed', ' ': '' }

/** A file or its diff, with each finding under its line. What is far from anything of note is folded. */
export function CodeView({ code: { rows, withheld }, findings = [], lines }: Props): VNode {
  const [opened, setOpened] = useState<number[]>([])
  const element = useRef<HTMLDivElement>(null)
  const [first, last] = lines ?? [0, 0]
  useLayoutEffect(() => {
    element.current?.querySelector('.marked')?.scrollIntoView({ block: 'start', inline: 'start' })
  }, [first])

  const rowAt = (line: number): number => rows.findIndex((row) => row.line === line && row.mark !== '-')
  const places = findings.map(({ line }) => rowAt(line))
  const changed = rows.flatMap(({ mark }, at) => (mark === ' ' ? [] : at))
  const shown = rows.map(() => false)
  const show = (from: number, count: number): unknown => shown.fill(true, Math.max(from, 0), from + count)
  for (const at of [...changed.slice(0, PAGE), ...places, rowAt(first)])
    if (at >= 0) show(at - CONTEXT, 2 * CONTEXT + 1)
  if (changed.length === 0) show(first - PAGE, 2 * PAGE)
  for (const at of opened) show(at, PAGE)

  const cardsAt = (at: number): VNode[] =>
    findings.filter((_, index) => places[index] === at).map((each) => <FindingCard key={each.id} finding={each} />)
  const fold = (at: number): VNode => {
    const end = shown.indexOf(true, at)
    const hidden = rows.slice(at, end < 0 ? undefined : end)
    return (
      <button key={at} type="button" class="fold" onClick={() => setOpened([...opened, at])}>
        {plural(hidden.length, hidden.every(({ mark }) => mark === ' ') ? 'unchanged line' : 'more line')}
      </button>
    )
  }
  return (
    <div class="code" ref={element}>
      {cardsAt(-1)}
      {withheld && <p class="note">{withheld}</p>}
      {rows.map((row, at) =>
        shown[at] ? (
          <Fragment key={at}>
            <Line row={row} marked={row.mark !== '-' && first <= row.line && row.line <= last} />
            {cardsAt(at)}
          </Fragment>
        ) : (
          shown[at - 1] !== false && fold(at)
        ),
      )}
    </div>
  )
}

const Line = ({ row: { mark, line, spans }, marked }: { row: CodeRow; marked: boolean }): VNode => (
  <div class={`line ${MARKS[mark]} ${marked ? 'marked' : ''}`}>
    <span class="gutter">{mark === '-' ? '' : line}</span>
    <span class="sign">{mark}</span>
    <code>{spans.map(([text, colour]) => (colour ? <span class={colour}>{text}</span> : text))}</code>
  </div>
)
