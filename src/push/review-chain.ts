// Reviews and bypasses are steps from one tree to another. A commit is covered when steps lead from its parent's
// tree to its own, which is how amended and squashed commits keep their reviews.
import type { Change } from '../git/objects.ts'
import type { ReviewIndex, ReviewOutline } from '../ledger/commit-reviews.ts'
import type { ReviewStatus } from '../records/push.ts'

// A commit with no chain would otherwise be searched for through the whole ledger.
const MOST_TREES = 200

/** The status of the shortest chain of steps that makes up a change. */
export function chainStatus(index: ReviewIndex, { base, tree }: Change): ReviewStatus | undefined {
  const chains = new Map<string, ReviewStatus[]>([[tree, []]])
  for (const [reached, later] of chains) {
    const steps = stepsInto(index, reached)
    const first = steps.get(base)
    if (first) return weakest([first, ...later])
    for (const [from, step] of steps) {
      if (!chains.has(from) && chains.size < MOST_TREES) chains.set(from, [step, ...later])
    }
  }
  return undefined
}

/** The status on another base: of the same patch before a rebase, or of a conflict's resolution into this tree. */
export function statusElsewhere(index: ReviewIndex, patchId: string, tree: string): ReviewStatus | undefined {
  const review =
    mostTelling(index.reviewsOfPatch(patchId)) ??
    mostTelling(index.reviewsOfTree(tree).filter(({ source }) => source === 'resolution'))
  return review && chainStatus(index, review)
}

/** Each step that leads to a tree, by the tree that it starts from. */
export function stepsInto(index: ReviewIndex, tree: string): Map<string, ReviewStatus> {
  const reviews = index.reviewsOfTree(tree)
  const bypasses = index.bypassesOfTree(tree)
  const stepFrom = (start: string): ReviewStatus => {
    const review = mostTelling(reviews.filter(({ base }) => base === start))
    const bypass = review?.verdict === 'merge' ? undefined : bypasses.find(({ base }) => base === start)
    return { state: bypass?.kind ?? 'reviewed', verdict: review?.verdict, models: review ? modelsOf(review) : [] }
  }
  return new Map([...reviews, ...bypasses].map(({ base }) => [base, stepFrom(base)]))
}

const modelsOf = ({ reviewers, unanswered }: ReviewOutline): string[] =>
  unanswered ? [] : reviewers.filter((name) => name !== 'rules')

// A later run of the rules alone does not undo what a model said.
const mostTelling = (newestFirst: ReviewOutline[]): ReviewOutline | undefined =>
  newestFirst.find((review) => modelsOf(review).length > 0) ?? newestFirst[0]

function weakest(steps: ReviewStatus[]): ReviewStatus {
  const states = steps.map(({ state }) => state)
  const verdicts = steps.map(({ verdict }) => verdict)
  const models = steps.map((step) => step.models)
  return {
    state: (['forced', 'skipped'] as const).find((state) => states.includes(state)) ?? 'reviewed',
    verdict: (['fix-required', 'discuss', undefined, 'merge'] as const).find((verdict) => verdicts.includes(verdict)),
    models: models.every((names) => names.length > 0) ? [...new Set(models.flat())] : [],
  }
}
