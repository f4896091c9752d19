import { lstatSync } from 'node:fs'
import { join } from 'node:path'
import { digest } from '../../../text.ts'
import type { HookCall, Outcome } from '../../hook/event.ts'
import type { Request } from '../../hook/session.ts'
import { releaseClaims } from '../claims.ts'
import { noteState } from '../loops.ts'
import { awaitsApproval, holds } from '../machine.ts'
import { activeState, type State } from '../state.ts'
import { tallied } from '../tally.ts'
import { taskPath } from '../task.ts'
import { APPROVE_HINT, runnable } from '../wording.ts'
import { asks } from './phrases.ts'

/** Tells the user when the task waits for them, and otherwise looks whether the turn got anywhere. */
export async function endTurn({ event, repo, session }: HookCall): Promise<Outcome | undefined> {
  const state = activeState(repo)
  if (!state || event.waiting) return undefined
  const { task, facts, plan } = state
  releaseClaims(repo)
  if (awaitsApproval(task, facts) || (task.phase === 'plan' && holds(task, facts, 'plan.md') && !facts.approved)) {
    const named = `${taskPath(task, 'plan.md')} (${digest([plan], 12)})`
    return { notice: runnable(`ccg: ${named} waits for you. To approve it, ${APPROVE_HINT}.`), final: true }
  }
  // A question from either side is a conversation, not an attempt.
  if (asks(event.text) || asks(session.get<Request>('request')?.text ?? '')) return undefined

  const { task: after } = await noteState(state, 'turns', await fingerprint(state))
  if (after.status !== 'blocked') return undefined
  return { notice: `ccg: the task ${task.id} keeps coming back to the same state, and needs your help.`, final: true }
}

// New sizes are progress enough. Git is asked only when they are not new, for what they do not show.
async function fingerprint({ repo, task, facts, plan }: State): Promise<string> {
  const sizes = tallied(repo, 'edited').map((path) => lstatSync(join(repo.root, path), { throwIfNoEntry: false })?.size)
  const seen = JSON.stringify([plan.length, facts, Boolean(task.analysis), tallied(repo, 'read').length, sizes])
  if (!tallied(repo, 'turns').includes(`${task.phase} ${seen}`)) return seen
  return `${seen} ${digest([plan, (await import('../change.ts')).changeOf(repo, task).tree], 16)}`
}
