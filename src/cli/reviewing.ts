// What the commands and hooks that run a review share.
import { stripVTControlCharacters } from 'node:util'
import type { Workspace } from '../config/load.ts'
import type { Review } from '../records/review.ts'
import { reviewOnRecord } from '../review/on-record.ts'
import { type ReviewOptions, usesModels } from '../review/review.ts'
import { summaryLine } from './views/review-line.ts'

const REQUESTS_SENT_MS = 500

/** Runs a review, with live progress when there are models to wait for and someone to watch. */
export async function watched<Result>(
  { settings }: Workspace,
  review: (options: ReviewOptions) => Promise<Result>,
): Promise<Result> {
  if (!usesModels(settings)) return review({})
  // The layout code is slow to load, and the wait for a model is free time.
  setTimeout(() => import('./views/findings.ts'), REQUESTS_SENT_MS).unref()
  if (!process.stderr.isTTY) return review({})
  return (await import('./views/progress.ts')).withProgress(review)
}

/** Lets the pre-commit shim admit this change by itself, if the commit would print just the one line. */
export async function clearForCommit(workspace: Workspace, review: Review): Promise<void> {
  if (review.verdict !== 'merge' || review.models?.complete === false || !reviewOnRecord(workspace, review)) return
  const { grantClearance } = await import('../gate/clearance.ts')
  grantClearance(workspace.repo, review, stripVTControlCharacters(summaryLine({ review, reused: true })))
}
