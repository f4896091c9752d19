// How a review is put into words, the same in the terminal, the editor and reports.
import { dollars } from '../providers/models.ts'
import type { Consensus, Finding, Position } from '../records/finding.ts'
import type { ModelReview } from '../records/model-review.ts'
import type { ChangeSource, Review } from '../records/review.ts'
import { plural } from '../text.ts'

export const SOURCE_NAMES: Record<ChangeSource, string> = {
  staged: 'staged change',
  resolution: 'conflict resolution',
  worktree: 'work tree, with untracked files',
  unpushed: 'unpushed commits',
  'last-commit': 'last commit',
  range: 'commit range',
}

export const placeOf = ({ file, line }: Finding): string => `${file}:${line}`

/** Who really reviewed. */
export function reviewersOf({ reviewers, models }: Review): string {
  if (reviewers.length > 1) return `rules + ${plural(reviewers.length - 1, 'model')}`
  if (!models) return 'rules only'
  if (models.deferred) return 'rules only, models not asked yet'
  return models.complete ? 'rules only, nothing for a model to read' : 'rules only, no model answered'
}

/** "4.2 s, $0.0031". */
export const billOf = ({ ms, cost }: ModelReview): string =>
  `${(ms / 1000).toFixed(1)} s, ${cost === undefined ? 'cost unknown' : dollars(cost)}`

/** How the model stage went, a fact each. */
export function modelFacts({ models, mode, classification, reviewers }: Review): string[] {
  if (!models || models.deferred) return []
  const { calls, cached, dropped, synthesisers, notes } = models
  return [
    `${classification} in ${mode} mode: ${plural(calls, 'call')}, ${billOf(models)}`,
    reviewers.length > 1 && `Reviewers: ${reviewers.slice(1).join(', ')}`,
    synthesisers.length > 0 && `Synthesis: ${synthesisers.join(', ')}`,
    cached > 0 && `${plural(cached, 'file')} answered from the cache`,
    dropped > 0 && `${plural(dropped, 'finding')} dropped for not quoting code that is there`,
    ...notes,
  ].filter((fact) => typeof fact === 'string')
}

/** Whether the models take opposite sides, so that both deserve showing. */
export const differs = ({ kind }: Consensus): boolean => kind === 'DIVERGENCE'

/** "rates it high", "rejects it". */
export function stanceOf({ role, severity }: Position): string {
  if (severity) return `${role === 'reviewer' ? 'rates it' : 'verifies it as'} ${severity}`
  return role === 'reviewer' ? 'has no finding' : 'rejects it'
}

/** "confirmed, missed by openai:gpt-6-luna". */
export function standingOf({ standing, kind, positions }: Consensus): string {
  const silent = positions.find(({ role, severity }) => role === 'reviewer' && !severity)
  const effect = standing === 'confirmed' ? standing : `${standing}, so it is for you to judge`
  return silent && kind === 'BLINDSPOT' ? `${effect} · not raised by ${silent.model}` : effect
}

/** "3 files +40 -2". */
export function sizeOf({ files }: Review): string {
  const total = (key: 'added' | 'removed'): number => files.reduce((sum, file) => sum + file[key], 0)
  return `${plural(files.length, 'file')} +${total('added')} -${total('removed')}`
}
