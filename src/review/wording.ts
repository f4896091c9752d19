// How a review is put into words, the same in the terminal, the editor and reports.
import type { Finding } from '../records/finding.ts'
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
  if (reviewers.length > 1) return reviewers.join(' + ')
  return models ? 'rules only, no model answered' : 'rules only'
}

/** "3 files +40 -2". */
export function sizeOf({ files }: Review): string {
  const total = (key: 'added' | 'removed'): number => files.reduce((sum, file) => sum + file[key], 0)
  return `${plural(files.length, 'file')} +${total('added')} -${total('removed')}`
}
