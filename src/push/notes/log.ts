import { resolveRevision } from '../../git/objects.ts'
import { type GitPlace, git, splitLines } from '../../git/run.ts'
import type { SharedReview } from '../../records/push.ts'
import { sharedReviews } from './read.ts'

export interface SharedEntry {
  commit: string
  subject: string
  summaries: SharedReview[]
}

const COMMITS_SEARCHED = 1000

/** The newest commits of this branch that have a shared summary. */
export function sharedLog(place: GitPlace, limit: number): SharedEntry[] {
  const shared = sharedReviews(place)
  if (shared.size === 0 || !resolveRevision(place, 'HEAD')) return []
  const count = `--max-count=${Math.max(limit, COMMITS_SEARCHED)}`
  return splitLines(git(place, ['rev-list', count, '--no-commit-header', '--format=%H %s', 'HEAD', '--']))
    .flatMap((line) => {
      const [commit = '', ...words] = line.split(' ')
      const summaries = shared.get(commit)
      return summaries ? { commit, subject: words.join(' '), summaries } : []
    })
    .slice(0, limit)
}
