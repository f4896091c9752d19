import { analyseChanges } from '../../../codemap/changes/analyse.ts'
import type { ChangeReport } from '../../../codemap/changes/report.ts'
import { loadSettings } from '../../../config/load.ts'
import { CcgError } from '../../../errors.ts'
import { compare } from '../../../git/comparison.ts'
import type { Repo } from '../../../git/repo.ts'
import { reviewOfTree } from '../../../ledger/history.ts'
import { tryLedger } from '../../../ledger/ledger.ts'
import type { Review } from '../../../records/review.ts'
import { readDismissals } from '../../../review/dismissals.ts'
import { reviewOnRecord } from '../../../review/on-record.ts'
import { reviewByRules } from '../../../review/review.ts'
import { isEmpty, nearestTarget, stagedTarget, type Target, worktreeTarget } from '../../../review/target.ts'
import { judge } from '../../../review/verdict.ts'
import { productFirst } from '../../product.ts'
import type { Query } from '../address.ts'
import { latestOnly, type Site } from '../site.ts'

export interface PendingChange {
  /** Absent when nothing has changed. */
  review?: Review
  /** Otherwise the built-in rules made it for this page alone. */
  onRecord: boolean
  /** It was made under other settings, or another came after it, so a commit will review the change again. */
  superseded?: boolean
}

const SCOPES = new Map<string, (repo: Repo) => Target | undefined>([
  ['nearest', nearestTarget],
  ['staged', stagedTarget],
  ['worktree', worktreeTarget],
  ['branch', (repo) => ({ ...compare(repo, {}), source: 'range' })],
])

const [lastPreview, lastImpact] = [latestOnly<Review>(), latestOnly<ChangeReport>()]

/** The change that `scope` names, unless it is empty. */
export function targetOf(repo: Repo, { scope = 'nearest' }: Query): Target | undefined {
  const find = SCOPES.get(scope)
  if (!find) throw new CcgError('usage', `scope: expected ${[...SCOPES.keys()].join(', ')}, got "${scope}".`)
  const target = find(repo)
  return target && !isEmpty(target) ? target : undefined
}

export async function change({ repo }: Site, query: Query): Promise<PendingChange> {
  const target = targetOf(repo, query)
  if (!target) return { onRecord: false }
  const workspace = { repo, settings: await loadSettings(repo) }
  const isPending = ['staged', 'worktree', 'resolution'].includes(target.source)
  const current = reviewOnRecord(workspace, target)
  const earlier = current ? undefined : inLedger(target)
  // The rules can be run again under today's settings. What the models said cannot be had any other way.
  const recorded = current ?? (isPending && !earlier?.models ? undefined : earlier)
  const review = recorded ?? (await lastPreview([target.base, target.tree], () => reviewByRules(workspace, target)))
  const judged = judge([...review.findings, ...review.dismissed], readDismissals(repo))
  const onRecord = recorded !== undefined
  return {
    review: { ...review, ...judged, source: target.source },
    onRecord,
    superseded: isPending && onRecord && !current,
  }
}

export async function impact(site: Site, query: Query): Promise<{ report?: ChangeReport }> {
  const target = targetOf(site.repo, query)
  if (!target) return {}
  const analyse = (): Promise<ChangeReport> => analyseChanges({ ...site, repo: target.repo }, target)
  const report = await lastImpact([target.base, target.tree], analyse)
  const symbols = report.symbols.map((symbol) => ({ ...symbol, callers: productFirst(symbol.callers) }))
  return { report: { ...report, symbols } }
}

function inLedger({ repo, base, tree }: Target): Review | undefined {
  const review = tryLedger(repo, (ledger) => reviewOfTree(ledger, tree))?.record as Review | undefined
  return review?.base === base ? review : undefined
}
