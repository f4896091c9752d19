import { integer } from '../../config/setting.ts'
import { EXIT, type ExitCode } from '../../errors.ts'
import { readLedger } from '../../ledger/ledger.ts'
import { type Spend, spendBy } from '../../ledger/spend.ts'
import { ASSUMED_PRICE, spentToday } from '../../providers/budget.ts'
import { dollars } from '../../providers/models.ts'
import { bold, dim, yellow } from '../../terminal/colour.ts'
import { table, terminalWidth, truncate, wrap } from '../../terminal/layout.ts'
import { print, printJson } from '../../terminal/print.ts'
import { safe } from '../../terminal/safe.ts'
import { grouped, plural } from '../../text.ts'
import type { Invocation } from '../command.ts'
import { optionAs } from '../options.ts'
import { openWorkspace } from '../workspace.ts'

interface Report {
  days: number
  budget: number
  today: number
  total: Spend | null
  byDay: Spend[]
  byModel: Spend[]
  byStage: Spend[]
}

const COST_WIDTH = 12

export async function run(invocation: Invocation): Promise<ExitCode> {
  const days = optionAs(invocation, 'days', integer(1, 3660)) ?? 30
  const { repo, settings } = await openWorkspace()
  const today = spentToday(repo)
  const report = readLedger<Report>(repo, (ledger) => ({
    days,
    budget: settings.get('CCG_DAILY_BUDGET'),
    today,
    total: spendBy(ledger, 'total', days)[0] ?? null,
    byDay: spendBy(ledger, 'day', days),
    byModel: spendBy(ledger, 'model', days),
    byStage: spendBy(ledger, 'stage', days),
  }))
  if (invocation.flag('json')) printJson(report)
  else print(...view(report))
  return EXIT.pass
}

function view({ days, budget, today, total, byDay, byModel, byStage }: Report): string[] {
  if (!total) return wrap(`No model was called in the last ${plural(days, 'day')}.`)
  const sections = Object.entries({ Day: byDay, Model: byModel, Stage: byStage }).flatMap(([title, spends]) => [
    [title, 'Cost', 'Calls', 'Failed', 'In', 'Out'].map((heading) => bold(heading)),
    ...spends.map(row),
    [],
  ])
  const assumed = `$${ASSUMED_PRICE.input} in and $${ASSUMED_PRICE.output} out per million tokens`
  const unpriced = `+ leaves out ${plural(total.unpriced, 'call')} of unknown price (see CCG_PRICES), which the budget counts at ${assumed}.`
  return [
    ...table(sections),
    ...wrap(`${bold(costText(total))} in ${plural(days, 'day')}; today ${dollars(today)} of ${dollars(budget)}.`),
    ...(today >= budget ? wrap(yellow('The budget is spent: no paid model is called until tomorrow.')) : []),
    ...(total.unpriced > 0 ? wrap(dim(unpriced)) : []),
  ]
}

const costText = ({ cost, unpriced }: Spend): string => dollars(cost) + (unpriced > 0 ? '+' : '')

const row = (spend: Spend): string[] => [
  truncate(safe(spend.name), Math.min(terminalWidth() - COST_WIDTH, 34), 'middle'),
  costText(spend),
  ...[spend.calls, spend.failed, spend.inputTokens, spend.outputTokens].map((count) => grouped(count)),
]
