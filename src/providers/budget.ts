import type { Workspace } from '../config/load.ts'
import type { Price } from '../config/settings/providers.ts'
import type { Repo } from '../git/repo.ts'
import { callsToday } from '../ledger/spend.ts'
import { Failure } from './failure.ts'
import { costAt, dollars, isFree, type Model } from './models.ts'

/** What the budget assumes of a model whose price is unknown, so that such a model cannot run up an endless bill. */
export const ASSUMED_PRICE: Price = { input: 2, output: 10 }

export const spentToday = (repo: Repo): number =>
  callsToday(repo).reduce((sum, { cost, tokens }) => sum + (cost ?? costAt(ASSUMED_PRICE, tokens)), 0)

/** Throws a `Failure` when the model costs money and today's is spent. */
export function requireBudget({ repo, settings }: Workspace, model: Model): void {
  const budget = settings.get('CCG_DAILY_BUDGET')
  if (isFree(model) || spentToday(repo) < budget) return
  throw new Failure('budget', `today's budget of ${dollars(budget)} is spent (CCG_DAILY_BUDGET)`)
}
