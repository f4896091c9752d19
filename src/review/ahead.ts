import type { Workspace } from '../config/load.ts'
import { startDeadline } from '../providers/call.ts'
import type { Review } from '../records/review.ts'
import { keepReview } from './keep.ts'
import { addModelReview } from './models/stage.ts'
import { inTurn } from './models/turn.ts'
import { recallReview, reviewByRules, usesModels } from './review.ts'
import { isEmpty, stagedTarget } from './target.ts'

/** Reviews what is staged before the commit asks for it. Returns the review if it put one on record. */
export async function reviewAhead(workspace: Workspace): Promise<Review | undefined> {
  const { repo, settings } = workspace
  if (!settings.get('CCG_REVIEW_AHEAD') || !settings.get('CCG_REVIEW') || !usesModels(settings)) return undefined
  const target = stagedTarget(repo)
  if (isEmpty(target)) return undefined
  const isStillStaged = (): boolean => {
    const { base, tree } = stagedTarget(repo)
    return base === target.base && tree === target.tree
  }

  return inTurn({ repo, change: target, deadline: startDeadline(settings), patient: true }, async (waited) => {
    if ((waited && !isStillStaged()) || (await recallReview(workspace, target))) return undefined
    const byRules = await reviewByRules(workspace, target)
    if (byRules.verdict === 'fix-required') return undefined
    const review = await addModelReview(workspace, byRules, startDeadline(settings))
    // Its answers are cached either way. A failure that nobody saw should not spare the commit its own try.
    if (review.models?.unanswered || !isStillStaged()) return undefined
    return (await keepReview(workspace, review)).length === 0 ? review : undefined
  })
}
