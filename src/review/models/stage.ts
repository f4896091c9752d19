import type { Workspace } from '../../config/load.ts'
import { loadClientSoon } from '../../providers/call.ts'
import { modelName } from '../../providers/models.ts'
import type { ModelReview } from '../../records/model-review.ts'
import type { Review, Skipped } from '../../records/review.ts'
import { findNeighbours, withReach } from '../collateral/neighbours.ts'
import { readDismissals } from '../dismissals.ts'
import { judge } from '../verdict.ts'
import { classify, findingOf, isAgreed } from './consensus.ts'
import { buildContext, pathsOf } from './context.ts'
import type { Excerpt } from './excerpt.ts'
import { identify } from './identity.ts'
import { matchClaims } from './match.ts'
import { gatherMaterial } from './material.ts'
import { opinionsOf, type Reading } from './reviewers.ts'
import { holdRounds } from './rounds.ts'
import { openSession, type Progress } from './session.ts'
import { steeringFindings } from './steering.ts'
import { askSynthesisers } from './synthesis.ts'
import { withheldPaths } from './withheld.ts'

/** The rules' review with the models' added. Nothing that the rules found is shown to a model or changed by one. */
export async function addModelReview(
  workspace: Workspace,
  review: Review,
  deadline: AbortSignal,
  progress?: Progress,
): Promise<Review> {
  const started = performance.now()
  const withheld = await withheldPaths(workspace, review.base)
  const { excerpts, skipped } = await gatherMaterial(workspace, review, withheld)
  if (excerpts.length > 0) loadClientSoon()
  const neighbours = await findNeighbours(workspace, review, true)
  const context = buildContext(workspace, review, excerpts, neighbours, withheld)
  const session = openSession(workspace, deadline, progress)
  const { mode, risk, panel, readings } = await holdRounds(
    workspace,
    session,
    context,
    withReach(workspace, review, neighbours),
  )

  const dismissals = readDismissals(workspace.repo)
  const ids = identify(matchClaims(excerpts, readings), dismissals)
  const open = [...ids].flatMap(([issue, id]) => (isAgreed(issue) || dismissals.has(id) ? [] : [issue]))
  const rulings = await askSynthesisers(workspace, session, context, panel, open)
  const findings = [...ids].map(([issue, id]) => findingOf(issue, id, rulings.get(issue)))
  const unruled = open.filter((issue) => !rulings.has(issue) && panel.synthesisersFor(issue.voices).length > 0)

  const reviewers = readings.filter(({ opinions }) => opinions.size > 0).map(({ model }) => modelName(model))
  const unseen = excerpts.filter((excerpt) => readings.every(({ missed }) => missed.has(excerpt)))
  const failed = unseen.filter((excerpt) => readings.some(({ missed }) => !missed.get(excerpt)?.pastLimit))
  const sent = pathsOf(readings.flatMap((reading) => [...reading.sent]))
  const models: ModelReview = {
    complete: unruled.length === 0 && readings.every(({ missed }) => missed.size === 0),
    unanswered: pathsOf(failed).length,
    warnings: [...session.warnings],
    notes: excerpts.length > 0 ? panel.notes : [],
    synthesisers: [...new Set([...rulings.values()].map(({ model }) => model))],
    dropped: opinionsOf(readings).reduce((sum, { dropped }) => sum + dropped, 0),
    cached: pathsOf(excerpts).length - sent.length,
    ...session.bill,
    ms: Math.round(performance.now() - started),
    message: bestMessage(readings, pathsOf(excerpts)),
  }
  return {
    ...review,
    ...judge([...review.findings, ...review.dismissed, ...steeringFindings(excerpts), ...findings], dismissals),
    classification: classify(reviewers.length, findings),
    mode,
    risk,
    reviewers: [...review.reviewers, ...reviewers],
    skipped: [...review.skipped, ...unseenFiles(unseen, failed, excerpts), ...skipped],
    models,
  }
}

/** The proposal that describes the most of this change, and nothing that has left it since. */
function bestMessage(readings: Reading[], paths: string[]): string | undefined {
  const present = new Set(paths)
  return opinionsOf(readings)
    .flatMap(({ proposal }) => (proposal?.paths.every((path) => present.has(path)) ? [proposal] : []))
    .sort((a, b) => b.paths.length - a.paths.length)[0]?.message
}

function unseenFiles(unseen: Excerpt[], failed: Excerpt[], all: Excerpt[]): Skipped[] {
  const [seenInPart, unanswered] = [pathsOf(all.filter((excerpt) => !unseen.includes(excerpt))), pathsOf(failed)]
  return pathsOf(unseen).map((file) => {
    const cause = unanswered.includes(file) ? 'no model answered' : 'past CCG_MAX_CALLS or CCG_MAX_COST'
    return { file, by: 'models', reason: seenInPart.includes(file) ? `part of it: ${cause}` : cause }
  })
}
