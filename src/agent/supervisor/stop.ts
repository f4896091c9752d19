import { loadSettings, type Settings } from '../../config/load.ts'
import { messageOf } from '../../errors.ts'
import { redact } from '../../secrets/redact.ts'
import { plural } from '../../text.ts'
import { BLOCK_CAP } from '../agents.ts'
import type { HookCall, Outcome } from '../hook/event.ts'
import { note } from '../hook/journal.ts'
import type { Request } from '../hook/session.ts'
import { checkWork, type Ruling } from './round.ts'
import { type Baseline, isSwitch } from './switch.ts'
import { noticeOf, sendBack } from './wording.ts'
import { workSince } from './work.ts'

/** The last time that the agent was sent back. */
interface LastRound {
  request: string
  round: number
  fingerprint: string
  reason: string
}

/** Lets the agent stop, or sends it back with what is still to do. */
export async function superviseStop(call: HookCall): Promise<Outcome | undefined> {
  const { session } = call
  const request = session.get<Request>('request')
  if (!request || isSwitch(request.text)) return undefined
  const stored = session.get<LastRound>('last-round')
  const last = stored?.request === request.id ? stored : undefined
  const round = (last?.round ?? 0) + 1

  const ruling = await rule(call, request, last).catch(
    (error): Ruling => ({ outcome: 'unreviewed', reason: redact(messageOf(error)) }),
  )
  note(call, { type: 'stop', round, ...ruling })
  if (ruling.outcome === 'sent-back') return { block: sendBack(ruling, round) }
  session.set('last-round', undefined)
  // After a question the same work goes on, and is judged as a whole.
  if (ruling.outcome !== 'question') session.set('baseline', undefined)
  return { notice: noticeOf(ruling) }
}

async function rule(call: HookCall, request: Request, last: LastRound | undefined): Promise<Ruling> {
  const { event, repo, session } = call
  const settings = await loadSettings(repo)
  const work = workSince(repo, session.get<Baseline>('baseline') ?? request)
  if (last?.fingerprint === work.fingerprint) return giveUp('nothing changed since it was sent back', last)
  if (last && last.round >= mostRounds(settings, call)) {
    return giveUp(`it was sent back ${plural(last.round, 'time')}, and its last changes are not checked`, last)
  }
  const evidence = { request, work, lastMessage: event.text, feedback: last?.reason }
  const ruling = await checkWork({ repo, settings }, call, evidence)
  if (ruling.outcome !== 'sent-back') return ruling

  // Taken anew, because what the tests leave behind is no progress. A count that cannot be saved sends nobody back.
  const { fingerprint } = workSince(repo, request)
  const round = (last?.round ?? 0) + 1
  session.set('last-round', { request: request.id, round, fingerprint, reason: ruling.reason } satisfies LastRound)
  return ruling
}

const giveUp = (why: string, last: LastRound): Ruling => ({
  outcome: 'gave-up',
  reason: `${why}. Last objection: ${last.reason}`,
})

function mostRounds(settings: Settings, { event, repo }: HookCall): number {
  const cap = event.agent === 'claude' ? Number(repo.env[BLOCK_CAP.variable] ?? BLOCK_CAP.default) : 0
  return Math.min(settings.get('CCG_SUPERVISOR_ROUNDS'), cap || Number.POSITIVE_INFINITY)
}
