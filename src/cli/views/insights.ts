import type { Cycle } from '../../codemap/insights/cycles.ts'
import type { HotSpot, HotSpots } from '../../codemap/insights/hot.ts'
import type { Insights } from '../../codemap/insights/insights.ts'
import { LINT_RULES, type Lint } from '../../codemap/insights/lints.ts'
import type { TestTarget } from '../../codemap/insights/targets.ts'
import { HOT_TITLES, LINT_TITLES } from '../../codemap/insights/titles.ts'
import { bold, dim } from '../../terminal/colour.ts'
import { wrap } from '../../terminal/layout.ts'
import { safe } from '../../terminal/safe.ts'
import { plural } from '../../text.ts'
import { capped, itemLines, placeText, section } from './sections.ts'

export function insightsView({ totals, lints, hot, cycles, testTargets }: Insights, most: number): string[] {
  const { files, lines, functions } = totals
  const lintSection = (rule: Lint['rule']): string[] =>
    section(
      LINT_TITLES[rule],
      capped(
        lints.filter((lint) => lint.rule === rule),
        most,
        withEvidence,
      ),
    )
  // A ranking has no end worth counting.
  const hotSection = (view: keyof HotSpots): string[] =>
    section(HOT_TITLES[view], hot[view].slice(0, most).flatMap(hotLines))
  const cycleSection = (kind: Cycle['kind'], title: string): string[] =>
    section(
      title,
      capped(
        cycles.filter((cycle) => cycle.kind === kind),
        most,
        cycleLines,
      ),
    )
  return [
    ...wrap(
      bold(`${plural(functions, 'function')} in ${plural(files, 'file')}, ${plural(lines, 'line')}`) +
        dim(', without tests'),
    ),
    ...LINT_RULES.flatMap(lintSection),
    ...(Object.keys(HOT_TITLES) as (keyof HotSpots)[]).flatMap(hotSection),
    ...cycleSection('import', 'Import cycles'),
    ...cycleSection('call', 'Call cycles'),
    ...section(
      'Most valuable missing tests',
      testTargets
        .slice(0, most)
        .flatMap((target) => withEvidence({ ...target, evidence: `${target.kind} test: ${target.evidence}` })),
    ),
  ]
}

const withEvidence = (item: Lint | TestTarget): string[] => [
  ...itemLines(placeText(item)),
  ...wrap(dim(safe(item.evidence)), '      '),
]

const hotLines = (spot: HotSpot): string[] => itemLines(placeText(spot), `${String(spot.value).padStart(6)}  `)

function cycleLines({ kind, members, example }: Cycle): string[] {
  const names = [...example, example[0] ?? ''].map((each) =>
    safe(kind === 'call' ? each.slice(each.indexOf('#') + 1) : each),
  )
  const notes = [
    kind === 'call' && safe(example[0]?.split('#')[0] ?? ''),
    members.length > example.length &&
      `one loop among ${plural(members.length, kind === 'call' ? 'function' : 'file')}`,
  ]
  return wrap(`${names.join(' → ')}  ${dim(notes.filter(Boolean).join(' · '))}`.trimEnd(), '  · ')
}
