import { mappedLanguageOf } from '../../../codemap/languages.ts'
import { once } from '../../../codemap/resolve/project.ts'
import type { Workspace } from '../../../config/load.ts'
import { changedBlobs } from '../../../git/comparison.ts'
import { scrub } from '../../../providers/scrub.ts'
import { keepReview } from '../../../review/keep.ts'
import { reviewByRules } from '../../../review/review.ts'
import { isEmpty, type Target } from '../../../review/target.ts'
import { firstRows } from '../../../text.ts'
import { changeOf } from '../change.ts'
import { GATES, type GateName, type Task } from '../task.ts'
import { crossReview, quality, security } from './findings.ts'
import { type Gate, notChecked, type Subject } from './gate.ts'
import { baseline, triggeredTests } from './tests.ts'

const CHECKS: Record<GateName, Gate> = {
  baseline,
  change: triggeredTests,
  quality,
  security,
  'cross-review': crossReview,
}
const MOST_DETAILS = 20

/** Runs these gates, the tests first, and binds each result to the tree that it is about. */
export async function runGates(
  workspace: Workspace,
  task: Task,
  names: GateName[],
  start: Target,
): Promise<Task['gates']> {
  const results: Task['gates'] = {}
  let subject = subjectOf(workspace, task, start)
  for (const name of GATES.filter((gate) => names.includes(gate))) {
    const blocked = name === 'cross-review' && Object.values(results).some(({ state }) => state === 'failed')
    // Nobody waits for, or pays for, the review of a change that must change.
    if (blocked) break
    const idle = isEmpty(subject.change) && name !== 'baseline'
    const { state, summary, details } = idle ? notChecked('no file has changed') : await CHECKS[name](subject)
    if (name === 'change' && !idle) subject = subjectOf(workspace, task, afterTests(workspace, task, start))
    results[name] = {
      state,
      tree: subject.change.tree,
      summary: scrub(workspace.settings, summary),
      details: firstRows(details, MOST_DETAILS).map((detail) => scrub(workspace.settings, detail)),
    }
  }
  return results
}

function subjectOf(workspace: Workspace, task: Task, change: Target): Subject {
  const rules = once(async () => {
    const review = await reviewByRules(workspace, change)
    // Only a finding on record can be dismissed.
    if (review.findings.length > 0) await keepReview(workspace, review)
    return review
  })
  return { workspace, task, change, rules }
}

// A log or a cache that tests leave behind must not void their result. An edit to source code meanwhile does.
function afterTests({ repo }: Workspace, task: Task, before: Target): Target {
  const after = changeOf(repo, task)
  const sources = (change: Target): string =>
    JSON.stringify(changedBlobs(change.repo, change).filter(({ path }) => mappedLanguageOf(path)))
  return after.tree === before.tree || sources(after) !== sources(before) ? before : after
}
