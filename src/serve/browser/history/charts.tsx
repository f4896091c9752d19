import type { VNode } from 'preact'
import { dollars } from '../../../providers/models.ts'
import { SEVERITIES } from '../../../records/finding.ts'
import { grouped, plural } from '../../../text.ts'
import type { Trends } from '../../web/data/history.ts'
import { Bar, Section, Tile } from '../parts.tsx'

interface Amount {
  day: string
  series: string
  value: number
}

const [WIDTH, HEIGHT, MARGIN] = [480, 120, 18]
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0)

export function Charts({ days, findings, spend }: Trends): VNode {
  const cost = sum(spend.model.map((each) => each.cost))
  const unpriced = sum(spend.model.map((each) => each.unpriced))
  const found = SEVERITIES.flatMap((series) =>
    findings.filter(({ severity }) => severity === series).map(({ day, count }) => ({ day, series, value: count })),
  )
  return (
    <>
      <div class="tiles">
        <Tile value={sum(found.map(({ value }) => value))} label={`findings in ${days.length} days`} />
        <Tile value={sum(spend.model.map(({ calls }) => calls))} label="model calls" />
        <Tile
          value={dollars(cost)}
          label={unpriced > 0 ? `spent, and ${plural(unpriced, 'unpriced call')}` : 'spent'}
        />
      </div>
      <Section title="New findings a day">
        <Columns label="Findings" days={days} amounts={found} format={grouped} />
        <p class="legend">
          {SEVERITIES.map((severity) => (
            <span key={severity} class={`status ${severity}`}>
              {severity}
            </span>
          ))}
        </p>
      </Section>
      <Section title="Spend a day">
        <Columns
          label="Spend"
          days={days}
          amounts={spend.day.map(({ name, cost }) => ({ day: name, series: 'spend', value: cost }))}
          format={dollars}
        />
        {spend.model.map((model) => (
          <div key={model.name} class="row">
            <code class="clip grow">{model.name}</code>
            <small>{plural(model.calls, 'call')}</small>
            <Bar share={model.cost / (cost || 1)} />
            <span class="figure">{dollars(model.cost)}</span>
          </div>
        ))}
      </Section>
    </>
  )
}

function Columns(props: { label: string; days: string[]; amounts: Amount[]; format(value: number): string }): VNode {
  const { label, days, amounts, format } = props
  const stacks = days.map((day) => amounts.filter((amount) => amount.day === day))
  const total = (stack: Amount[]): number => sum(stack.map(({ value }) => value))
  const top = Math.max(...stacks.map(total))
  const [step, scale] = [WIDTH / days.length, HEIGHT / (top || 1)]
  return (
    <svg
      class="chart"
      role="img"
      aria-label={`${label} by day`}
      viewBox={`0 ${-MARGIN} ${WIDTH} ${HEIGHT + 2 * MARGIN}`}
    >
      <path d={`M0 0H${WIDTH}M0 ${HEIGHT / 2}H${WIDTH}M0 ${HEIGHT}H${WIDTH}`} />
      <text y="-6">{top > 0 ? format(top) : 'None in this time'}</text>
      <text y={HEIGHT + 15}>{days[0]}</text>
      <text x={WIDTH} y={HEIGHT + 15} text-anchor="end">
        today
      </text>
      {stacks.flatMap((stack, column) =>
        stack.map(({ day, series, value }, at) => (
          <rect
            key={day + series}
            class={series}
            x={column * step + 2}
            y={HEIGHT - scale * total(stack.slice(0, at + 1))}
            width={step - 4}
            height={scale * value}
          >
            <title>{`${day}, ${series}: ${format(value)}`}</title>
          </rect>
        )),
      )}
    </svg>
  )
}
