import type { Workspace } from '../config/load.ts'
import { messageOf } from '../errors.ts'
import type { ChangeSource, Review } from '../records/review.ts'
import { putOnRecord } from './on-record.ts'
import { writeReport } from './report.ts'

const UNCOMMITTED: ChangeSource[] = ['staged', 'worktree', 'resolution']

/** Keeps a review for the gate, in the ledger and as a report. Returns a warning for each that failed. */
export async function keepReview(workspace: Workspace, review: Review): Promise<string[]> {
  const { record } = await import('../ledger/ledger.ts')
  return [
    // First, or a kill could leave a review that admits a commit and that the ledger never hears of.
    record(workspace.repo, 'review', review),
    UNCOMMITTED.includes(review.source) && attempt('put on record', () => putOnRecord(workspace, review)),
    !workspace.settings.get('CCG_NO_REPORT') && attempt('written as a report', () => writeReport(workspace, review)),
  ].filter((warning) => typeof warning === 'string')
}

function attempt(what: string, keep: () => void): string | undefined {
  try {
    keep()
    return undefined
  } catch (error) {
    return `The review could not be ${what}: ${messageOf(error)}`
  }
}
