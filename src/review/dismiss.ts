import { CcgError } from '../errors.ts'
import type { Repo } from '../git/repo.ts'
import { findingById } from '../ledger/history.ts'
import { record, tryLedger } from '../ledger/ledger.ts'
import type { Finding } from '../records/finding.ts'
import type { Dismissal } from '../records/gate.ts'
import { stamp } from '../records/stamp.ts'
import { redact } from '../secrets/redact.ts'
import { appendDismissal, readDismissals } from './dismissals.ts'
import { scannedFinding } from './last-scan.ts'
import { lastReview } from './on-record.ts'

export interface Dismissed {
  dismissal: Dismissal
  warning?: string
}

/** Silences one finding in this clone. */
export function dismiss(repo: Repo, id: string, reason?: string): Dismissed {
  const { file, title } = lookUp(repo, id)
  return keep(repo, { ...stamp(), finding: id, file, title, reason: reason && redact(reason) })
}

export function undoDismissal(repo: Repo, id: string): Dismissed {
  const earlier = readDismissals(repo).get(id)
  if (!earlier) throw new CcgError('usage', `Finding ${id} is not dismissed.`, 'See: ccg dismiss --list')
  return keep(repo, { ...earlier, ...stamp(), undone: true })
}

function keep(repo: Repo, dismissal: Dismissal): Dismissed {
  appendDismissal(repo, dismissal)
  return { dismissal, warning: record(repo, 'dismissal', dismissal) }
}

function lookUp(repo: Repo, id: string): Pick<Finding, 'file' | 'title'> {
  const recent = lastReview(repo)?.findings.find((finding) => finding.id === id) ?? scannedFinding(repo, id)
  if (recent) return recent
  const answer = tryLedger(repo, (ledger) => ({ finding: findingById(ledger, id) }))
  if (answer?.finding) return answer.finding
  // A broken ledger must not keep someone blocked.
  if (!answer && /^[0-9a-f]{8}$/.test(id)) return { file: '', title: 'a finding that the ledger could not look up' }
  throw new CcgError('usage', `No finding has the id "${id}".`, 'The id stands under each finding: ccg show')
}
