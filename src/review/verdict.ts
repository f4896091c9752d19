import { bySeverity, type Finding } from '../records/finding.ts'
import type { Review, Verdict } from '../records/review.ts'

/** What one finding alone calls for. A model's finding blocks only once it is confirmed. */
export function verdictFor({ severity, consensus }: Finding): Verdict {
  if (consensus?.standing === 'disputed') return 'discuss'
  if (severity === 'low') return 'merge'
  return severity === 'medium' || consensus?.standing === 'unverified' ? 'discuss' : 'fix-required'
}

/** Sets the dismissed findings aside and gives the verdict on the rest. */
export function judge(
  all: Finding[],
  dismissals: Map<string, unknown>,
): Pick<Review, 'verdict' | 'findings' | 'dismissed'> {
  const findings = all.filter(({ id }) => !dismissals.has(id)).sort(bySeverity)
  const called = new Set(findings.map(verdictFor))
  return {
    verdict: (['fix-required', 'discuss'] as const).find((verdict) => called.has(verdict)) ?? 'merge',
    findings,
    dismissed: all.filter(({ id }) => dismissals.has(id)),
  }
}
