import { loadSettings } from '../../config/load.ts'
import { CcgError } from '../../errors.ts'
import { decide } from '../../gate/decide.ts'
import { aheadBehind, type Commit, listCommits, shallowCommits } from '../../git/history.ts'
import { currentBranch, emptyTree, resolveCommit, treeOrEmpty } from '../../git/objects.ts'
import type { Repo } from '../../git/repo.ts'
import { tryGit } from '../../git/run.ts'
import { bySeverity, type Finding } from '../../records/finding.ts'
import type { RefStatus, Scorecard } from '../../records/push.ts'
import type { Review, Verdict } from '../../records/review.ts'
import { reviewAnew } from '../../review/review.ts'
import { judge } from '../../review/verdict.ts'
import { buildScorecard } from '../scorecard.ts'
import { shortId, withCommit } from '../wording.ts'
import { type Base, DEEPEN, findBase } from './base.ts'

export interface CheckReport {
  passed: boolean
  /** Why it did not pass. */
  reason?: string
  /** On all of `findings`. */
  verdict: Verdict
  base: Base
  head: string
  /** The review's findings, and what earlier commits hold but the last one does not. */
  findings: Finding[]
  review: Review
  scorecard: Scorecard
  warnings: string[]
}

/** Reviews, gates and scores what HEAD adds to its base, under the base's policy. */
export async function checkBranch(repo: Repo, givenBase?: string): Promise<CheckReport> {
  const head = resolveCommit(repo, 'HEAD')
  if (!head) throw new CcgError('usage', 'There is no commit to check yet.')
  const base = findBase(repo, givenBase)
  const commits = listCommits(repo, { tips: [head], known: base.commit ? [base.commit] : [] })
  refuseHiddenHistory(repo, base, commits)

  const nothing = emptyTree(repo)
  const workspace = { repo, settings: await loadSettings(repo, base.commit ?? nothing) }
  const fork = base.commit && tryGit(repo, ['merge-base', base.commit, head])
  const change = { base: fork ? treeOrEmpty(repo, fork) : nothing, tree: treeOrEmpty(repo, head) }
  const { review, warnings } = await reviewAnew(workspace, { repo, source: 'range', ...change })
  const refs = [refStatus(repo, base, head, commits)]
  const card = await buildScorecard(workspace, { refs, commits, overall: review })

  const findings = [...review.findings, ...onlyInHistory(card, review)].sort(bySeverity)
  const { verdict } = judge(findings, new Map())
  const reason = decide(workspace.settings, { ...review, verdict })
  const scorecard: Scorecard = reason ? { ...card, readiness: 'NOT RECOMMENDED' } : card
  return { passed: !reason, reason, verdict, base, head, findings, review, scorecard, warnings }
}

// Git ends the range at the cut without a word, which would be a false pass.
function refuseHiddenHistory(repo: Repo, base: Base, commits: Commit[]): void {
  const cutOff = shallowCommits(repo)
  if (!commits.some(({ id }) => cutOff.has(id))) return
  throw new CcgError('failed', `Not checked: this shallow clone hides history between ${base.name} and HEAD.`, DEEPEN)
}

const refStatus = (repo: Repo, base: Base, head: string, commits: Commit[]): RefStatus => ({
  name: currentBranch(repo) ?? shortId(head),
  onto: base.name,
  kind: 'branch',
  state: base.commit ? 'updated' : 'new',
  ...(base.commit ? aheadBehind(repo, head, base.commit) : { ahead: commits.length, behind: 0 }),
})

function onlyInHistory({ findings }: Scorecard, review: Review): Finding[] {
  const current = new Set(review.findings.map(({ id }) => id))
  return findings
    .filter(({ id }) => !current.has(id))
    .map((finding) => ({
      ...withCommit(finding),
      detail:
        'A later commit changed this, but the history still holds it. Rewrite that commit; rotate what it exposed.',
    }))
}
