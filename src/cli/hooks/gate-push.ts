// What pre-push and `ccg push` do once the card is drawn.
import type { Workspace } from '../../config/load.ts'
import { withoutCredentials } from '../../git/remotes.ts'
import type { Repo } from '../../git/repo.ts'
import { record } from '../../ledger/ledger.ts'
import { blockers } from '../../push/checks.ts'
import { NOTES_REF } from '../../push/notes/refs.ts'
import { commitsToShow } from '../../push/wording.ts'
import type { Push, PushDecision, Scorecard } from '../../records/push.ts'
import { stamp } from '../../records/stamp.ts'
import { choose } from '../../terminal/ask.ts'
import { say } from '../../terminal/print.ts'
import { warn } from '../report-error.ts'
import { refusalView } from '../views/push.ts'

const MOST_LOGGED = 500
const MOST_RECORDED = 20

export const goesAhead = (decision: PushDecision): boolean => decision === 'allowed' || decision === 'confirmed'

/** Decides on a push and records it. With `ask` off, it decides as it would with no terminal. */
export async function gatePush(
  { repo }: Workspace,
  remote: string,
  card: Scorecard,
  ask = true,
): Promise<PushDecision> {
  const answer = ask && card.readiness !== 'READY' ? await askToPush(repo, card) : undefined
  const decision = answer ?? (blockers(card).length > 0 ? 'blocked' : 'allowed')
  recordPush(repo, remote, card, decision)
  if (!goesAhead(decision)) say(...refusalView(card, decision))
  return decision
}

export function recordPush(repo: Repo, remote: string, card: Scorecard, decision: PushDecision): void {
  const { readiness, refs, risk, checks, findings, commits } = card
  const notable = commitsToShow(commits, MOST_RECORDED).map(({ id, review }) => ({ id, review }))
  const facts = { readiness, refs, risk, checks, findings, commitCount: commits.length, commits: notable }
  const warning = record<Push>(repo, 'push', { ...stamp(), remote: withoutCredentials(remote), decision, ...facts })
  if (warning) warn(warning)
}

/** Shares the review summaries, if that is on. */
export async function shareIfChosen(workspace: Workspace, remote: string, card: Scorecard): Promise<void> {
  // Moving the notes under a push that already carries them would make it fail.
  const carriesNotes = card.refs.some(({ onto }) => onto.endsWith(NOTES_REF))
  if (!workspace.settings.get('CCG_SHARE_REVIEWS') || carriesNotes) return
  const { shareReviews } = await import('../../push/notes/share.ts')
  const warning = await shareReviews(workspace, remote, card.commits)
  if (warning) warn(warning)
}

async function askToPush(repo: Repo, card: Scorecard): Promise<PushDecision | undefined> {
  const views = { diff: 'View diff', log: 'View log' }
  // Enter takes the first choice.
  const choices =
    card.readiness === 'CAUTION'
      ? { confirmed: 'Push', cancelled: 'Cancel', ...views }
      : { cancelled: 'Cancel', confirmed: 'Push anyway', ...views }
  for (;;) {
    const choice = await choose('Push?', choices, 'cancelled')
    if (choice !== 'diff' && choice !== 'log') return choice
    const { gitOnTerminal } = await import('../../git/porcelain.ts')
    const ids = card.commits.slice(0, MOST_LOGGED).map(({ id }) => id)
    // Commit by commit: the net diff would hide a secret that was added and removed again.
    const detail = choice === 'diff' ? ['--patch-with-stat', '--cc'] : ['--stat']
    if (ids.length > 0) await gitOnTerminal(repo, ['log', '--no-walk=unsorted', ...detail, ...ids, '--'])
  }
}
