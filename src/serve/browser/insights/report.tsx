// Needs no browser: `insights --html` renders it to a file.
import type { ComponentChildren, VNode } from 'preact'
import type { HotSpots } from '../../../codemap/insights/hot.ts'
import type { Insights } from '../../../codemap/insights/insights.ts'
import type { Lint } from '../../../codemap/insights/lints.ts'
import { HOT_TITLES, LINT_TITLES } from '../../../codemap/insights/titles.ts'
import { grouped } from '../../../text.ts'
import { Badge, Bar, Capped, Empty, PlaceRow, Section, Tile } from '../parts.tsx'

/** With a `title` it stands alone, so its rows lead nowhere. */
export function InsightsReport({ insights, title }: { insights: Insights; title?: string }): VNode {
  const { totals, lints, hot, cycles, testTargets } = insights
  if (totals.files === 0)
    return (
      <Empty title="There is no code to report on.">
        Apart from tests, no file is in a language that the code map reads.
      </Empty>
    )
  const plain = title !== undefined
  const rules = Object.keys(LINT_TITLES) as Lint['rule'][]
  const lintsOf = (rule: Lint['rule']): Lint[] => lints.filter((lint) => lint.rule === rule)
  const clean = rules.filter((rule) => lintsOf(rule).length === 0).map((rule) => LINT_TITLES[rule].toLowerCase())
  return (
    <div class="report">
      {title && <h1>{title}</h1>}
      <div class="tiles">
        <Tile value={totals.files} label="files, without tests" />
        <Tile value={totals.lines} label="lines" />
        <Tile value={totals.functions} label="functions" />
        <Tile value={lints.length} label="lints" />
        <Tile value={cycles.length} label="cycles" />
      </div>
      <div class="cards">
        <List title="Most valuable missing tests" items={testTargets} none="A test reaches every function.">
          {(target) => (
            <PlaceRow place={target} note={target.evidence} plain={plain}>
              <Badge word={target.kind} />
            </PlaceRow>
          )}
        </List>
        {(Object.keys(HOT_TITLES) as (keyof HotSpots)[]).map((ranking) => (
          <List key={ranking} title={HOT_TITLES[ranking]} items={hot[ranking]} none="Nothing stands out.">
            {(spot) => (
              <PlaceRow place={spot} note={spot.chain && `ends in ${spot.chain.at(-1)}`} plain={plain}>
                <Bar share={spot.value / (hot[ranking][0]?.value ?? 1)} />
                <span class="figure">{grouped(spot.value)}</span>
              </PlaceRow>
            )}
          </List>
        ))}
        {rules.map((rule) => (
          <List key={rule} title={LINT_TITLES[rule]} items={lintsOf(rule)}>
            {(lint) => <PlaceRow place={lint} note={lint.evidence} plain={plain} />}
          </List>
        ))}
        <List title="Cycles" items={cycles}>
          {({ kind, members, example }) => (
            <div class="row">
              <span class="stack grow">
                <code>{[...example, example[0]].map((id) => id?.replace(/.*[#/]/, '')).join(' → ')}</code>
                <small class="clip">{`${example[0]?.replace(/#.*/, '')} · ${members.length} in all`}</small>
              </span>
              <Badge word={kind} />
            </div>
          )}
        </List>
      </div>
      {clean.length > 0 && <p class="note">None found: {clean.join(', ')}.</p>}
    </div>
  )
}

/** A ranking says `none` when it is empty. Any other list is counted, and is left out when it is empty. */
function List<Item>(props: { title: string; items: Item[]; none?: string; children(item: Item): ComponentChildren }) {
  const { title, items, none, children } = props
  if (items.length === 0 && !none) return null
  return (
    <Section title={title} count={none ? undefined : items.length}>
      <Capped items={items} most={6}>
        {children}
      </Capped>
      {items.length === 0 && <p class="note">{none}</p>}
    </Section>
  )
}
