// Small pieces that need no browser, so that `insights --html` can use them too.
import type { ComponentChildren, VNode } from 'preact'
import type { Place } from '../../codemap/changes/report.ts'
import { grouped } from '../../text.ts'
import { codeAddress } from '../web/address.ts'

type Children = { children?: ComponentChildren }

const TONES = {
  good: ['merge', 'READY', 'resolved', 'merged', 'accepted', 'pass', 'added', 'tested'],
  warn: [
    'discuss',
    'CAUTION',
    'held',
    'medium',
    'forced',
    'skipped',
    'sent-back',
    'unreviewed',
    'changed',
    'signature',
    'untested',
    'edit',
  ],
  bad: ['fix-required', 'NOT RECOMMENDED', 'open', 'critical', 'high', 'fail', 'denied', 'gave-up', 'deleted'],
}

export function Badge({ word }: { word: string }): VNode {
  const tone = Object.entries(TONES).find(([, words]) => words.includes(word))?.[0] ?? ''
  return <span class={`badge ${tone}`}>{word.toLowerCase().replace(/(?<=^(?:fix|sent|gave))-/, ' ')}</span>
}

export const Section = ({ title, count, children }: { title: string; count?: number } & Children): VNode => (
  <section>
    <h2>
      {title} {count !== undefined && <span class="muted">{grouped(count)}</span>}
    </h2>
    {children}
  </section>
)

export const Empty = ({ title, children }: { title: string } & Children): VNode => (
  <div class="empty">
    <strong>{title}</strong>
    <p>{children}</p>
  </div>
)

const MOST_LISTED = 500

/** The first few items, and the rest behind a disclosure. */
export function Capped<Item>(props: { items: Item[]; most: number; children(item: Item): ComponentChildren }): VNode {
  const { items, most, children } = props
  return (
    <>
      {items.slice(0, most).map(children)}
      {items.length > most && (
        <details class="more">
          <summary>{grouped(items.length - most)} more</summary>
          {items.slice(most, MOST_LISTED).map(children)}
          {items.length > MOST_LISTED && (
            <p class="note">The last {grouped(items.length - MOST_LISTED)} are only in the JSON.</p>
          )}
        </details>
      )}
    </>
  )
}

export const Path = ({ children }: Children): VNode => (
  <small class="clip tail">
    <bdi dir="ltr">{children}</bdi>
  </small>
)

/** A definition and where it is. Unless `plain`, it leads to the code. */
export function PlaceRow(props: { place: Place; note?: string; plain?: boolean } & Children): VNode {
  const { path, line, name } = props.place
  return (
    <a class="row" href={props.plain ? undefined : codeAddress(path, line)} title={`${path}:${line}`}>
      <span class="stack grow">
        <code class="clip">{name ?? path.slice(path.lastIndexOf('/') + 1)}</code>
        <Path>{`${path}:${line}`}</Path>
        {props.note && <small>{props.note}</small>}
      </span>
      {props.children}
    </a>
  )
}

export const Bar = ({ share }: { share: number }): VNode => (
  <svg class="bar" aria-hidden="true">
    <rect width={`${Math.round(100 * share)}%`} height="100%" rx="2" />
  </svg>
)

export const Tile = ({ value, label }: { value: string | number; label: string }): VNode => (
  <div class="tile">
    <strong>{typeof value === 'number' ? grouped(value) : value}</strong>
    <span class="muted">{label}</span>
  </div>
)

export const Time = ({ ts }: { ts: string }): VNode => (
  <time class="muted" dateTime={ts}>
    {new Date(ts).toLocaleString(undefined, { month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit' })}
  </time>
)
