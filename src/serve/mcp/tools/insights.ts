import * as z from 'zod'
import type { CodeMap } from '../../../codemap/code-map.ts'
import type { Cycle } from '../../../codemap/insights/cycles.ts'
import type { HotSpot, HotSpots } from '../../../codemap/insights/hot.ts'
import { gatherInsights, type Insights } from '../../../codemap/insights/insights.ts'
import { LINT_RULES, type Lint } from '../../../codemap/insights/lints.ts'
import { TARGET_KINDS, type TestTarget } from '../../../codemap/insights/targets.ts'
import { tally } from '../../../push/wording.ts'
import { plural } from '../../../text.ts'
import { placeLine, under } from '../code.ts'
import { orElse, PAGE, page, titled } from '../page.ts'
import { type Context, FOLDER, type Tool, tool } from '../tool.ts'

const RANKINGS = {
  most_called: ['mostCalled', 'callers'],
  widest: ['widest', 'callees'],
  most_complex: ['mostComplex', 'complexity'],
  churning: ['churning', 'complexity x recent commits'],
  deepest_chains: ['deepestChains', 'depth'],
} as const satisfies Record<string, [keyof HotSpots, measure: string]>

const VIEWS = [...(Object.keys(RANKINGS) as (keyof typeof RANKINGS)[]), 'cycles' as const]
const IN_OVERVIEW = 5
const gathered = new WeakMap<CodeMap, Insights>()

export const insightTools: Tool[] = [
  tool({
    name: 'insights',
    about: 'An overview of the code: its size, lints, hot spots and the tests most worth writing.',
    input: {},
    async run(_, context) {
      const { totals, lints, hot, cycles, testTargets } = await insightsOf(context)
      const size = [plural(totals.files, 'file'), plural(totals.lines, 'line'), plural(totals.functions, 'function')]
      return [
        `${size.join(', ')}, tests and examples aside; ${plural(cycles.length, 'cycle')}.`,
        ...titled('Lints', tally(lints.map(({ rule }) => rule))),
        ...titled('Complex and often changed', hot.churning.slice(0, IN_OVERVIEW).map(placeLine)),
        ...titled('Most called', hot.mostCalled.slice(0, IN_OVERVIEW).map(placeLine)),
        ...titled('Worth a test', testTargets.slice(0, IN_OVERVIEW).map(targetLine)),
      ]
    },
  }),

  tool({
    name: 'lints',
    about: 'Unreleased resources, dead code, and functions that are too complex or nested, with the evidence.',
    input: { rule: z.enum(LINT_RULES).optional(), path: FOLDER, ...PAGE },
    async run({ rule, path, ...paging }, context) {
      const lints = (await insightsOf(context)).lints.filter(under(context.workspace.repo, path))
      const wanted = lints.filter((lint) => !rule || lint.rule === rule)
      return orElse(page(wanted, paging, 40, lintLine), 'No lint.')
    },
  }),

  tool({
    name: 'hot',
    about: 'Rank the functions by one measure, or list the import and call cycles.',
    input: { view: z.enum(VIEWS).optional(), ...PAGE },
    async run({ view = 'most_called', ...paging }, context) {
      const { hot, cycles } = await insightsOf(context)
      if (view === 'cycles') return orElse(page(cycles, paging, 15, cycleLine), 'No cycle.')
      const [ranking, measure] = RANKINGS[view]
      return orElse(titled(`By ${measure}`, page(hot[ranking], paging, 15, spotLine)), 'No function ranks.')
    },
  }),

  tool({
    name: 'test_targets',
    about: 'The functions that most need a test, each with the kind of test that suits it.',
    input: { kind: z.enum(TARGET_KINDS).optional(), path: FOLDER, ...PAGE },
    async run({ kind, path, ...paging }, context) {
      const targets = (await insightsOf(context)).testTargets.filter(under(context.workspace.repo, path))
      const wanted = targets.filter((target) => !kind || target.kind === kind)
      return orElse(page(wanted, paging, 15, targetLine), 'No such function lacks a test.')
    },
  }),
]

async function insightsOf({ workspace, live }: Context): Promise<Insights> {
  const map = await live.current()
  const insights = gathered.get(map) ?? gatherInsights(workspace, map)
  gathered.set(map, insights)
  return insights
}

const lintLine = (lint: Lint): string => `${lint.rule} ${placeLine(lint)}: ${lint.evidence}`
const targetLine = (target: TestTarget): string => `${target.kind} ${placeLine(target)}: ${target.evidence}`
const spotLine = (spot: HotSpot): string =>
  `${spot.value} ${placeLine(spot)}${spot.chain ? `: ${spot.chain.join(' > ')}` : ''}`
const cycleLine = ({ kind, members, example }: Cycle): string =>
  `${kind} cycle of ${members.length}: ${[...example, example[0]].join(' > ')}`
