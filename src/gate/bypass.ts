import type { Bypass } from '../records/gate.ts'
import { stamp } from '../records/stamp.ts'
import type { Target } from '../review/target.ts'

/** Records a change that goes in without a passing review. Returns warnings. */
export async function recordBypass(
  { repo, base, tree }: Target,
  kind: Bypass['kind'],
  reason: string,
  review?: string,
): Promise<string[]> {
  const { record } = await import('../ledger/ledger.ts')
  const warning = record<Bypass>(repo, 'bypass', { ...stamp(), base, tree, kind, reason, review })
  return warning ? [warning] : []
}
