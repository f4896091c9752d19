// How a scorecard is put into words, the same in the terminal and in Markdown.
import type { DependencyChange } from '../records/dependencies.ts'
import type { CommitFinding, RefStatus, ReviewStatus, ScoredCommit, SharedReview } from '../records/push.ts'
import type { FileSummary } from '../records/review.ts'
import { grouped, plural } from '../text.ts'

export const INCOMPLETE = 'History is incomplete: this shallow clone hides earlier commits, which were not checked.'

export const shortId = (commit: string): string => commit.slice(0, 7)

export const STYLE_NAMES: Record<ScoredCommit['style'], string> = {
  conventional: 'conventional',
  wip: 'WIP',
  git: '',
  plain: '',
}

/** "reviewed: rules only", "forced: fix-required", "clean merge". */
export function reviewLabel({ state, verdict, models }: ReviewStatus): string {
  const name = state.replace('-', ' ')
  if (verdict === 'fix-required') return `${name}: ${verdict}`
  if (state !== 'reviewed') return name
  return `${name}: ${models.length === 0 ? 'rules only' : models.length === 1 ? '1 model' : `${models.length} models`}`
}

export const sharedLabel = (summary: SharedReview): string => `note by ${summary.by}: ${reviewLabel(summary)}`

export function standing({ kind, state, ahead, behind }: RefStatus): string {
  if (state === 'deleted') return `${kind} deleted`
  if (kind !== 'branch') return `${state} ${kind}`
  const lead = `${grouped(ahead)} ahead`
  if (state === 'new') return `new branch, ${lead}`
  return `${lead}, ${state === 'unfetched' ? 'remote has moved' : `${grouped(behind)} behind`}`
}

/** "3 code", "1 test": each distinct label with its count, the most frequent first. */
export function tally(labels: string[]): string[] {
  const counts = new Map<string, number>()
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1)
  return [...counts].sort((a, b) => b[1] - a[1]).map(([label, count]) => `${grouped(count)} ${label}`)
}

export const lineTotal = (files: FileSummary[], side: 'added' | 'removed'): number =>
  files.reduce((sum, file) => sum + file[side], 0)

/** A finding that says which commit its line belongs to. */
export const withCommit = (finding: CommitFinding): CommitFinding => ({
  ...finding,
  title: `${finding.title} (commit ${shortId(finding.commit)})`,
})

export const needsALook = ({ state, verdict }: ReviewStatus): boolean =>
  state === 'forced' || state === 'skipped' || verdict === 'fix-required'

/** At most `most` commits in their order, those that need a look before the others. */
export function commitsToShow(commits: ScoredCommit[], most: number): ScoredCommit[] {
  const notable = ({ style, review }: ScoredCommit): boolean => style === 'wip' || needsALook(review)
  const chosen = new Set([...new Set([...commits.filter(notable), ...commits.slice(0, most)])].slice(0, most))
  return commits.filter((commit) => chosen.has(commit))
}

/** A line that counts the commits left out, by how they were reviewed; none when all are shown. */
export function othersLine(commits: ScoredCommit[], shown: ScoredCommit[]): string[] {
  const rest = commits.filter((commit) => !shown.includes(commit)).map(({ review }) => reviewLabel(review))
  return rest.length > 0 ? [`and ${plural(rest.length, 'other')} (${tally(rest).join('; ')})`] : []
}

export const deltaSummary = (changes: DependencyChange[]): string =>
  `${tally(changes.map(({ kind }) => kind)).join(', ')} (${changes.filter(({ direct }) => direct).length} direct)`
