import type { HookCall, Outcome } from '../../hook/event.ts'
import { GO_COMMAND } from '../active.ts'
import { forgetRepeats } from '../loops.ts'
import { needsOf } from '../machine.ts'
import { activeState } from '../state.ts'
import { clearTally } from '../tally.ts'
import { isApproval } from './phrases.ts'
import { remind } from './remind.ts'

/** Handles `/ccg:go` and the user's approval, and reminds the agent of its task. */
export async function taskPrompt(call: HookCall): Promise<Outcome | undefined> {
  const { event, repo } = call
  if (event.command?.name === GO_COMMAND) return (await import('./go.ts')).go(call, event.command.args)
  let state = activeState(repo)
  if (!state) return undefined
  if (state.plan && !state.facts.approved && needsOf(state.task).includes('approval') && isApproval(event.text)) {
    return (await import('./go.ts')).go(call, 'approve')
  }
  clearTally(repo, 'briefed')
  // A blocked task waited for just this: a word from the user.
  if (state.task.status === 'blocked') {
    forgetRepeats(repo)
    state = (await import('../store.ts')).update(repo, ({ task }) => ({ ...task, status: 'in_progress' }))
  }
  return remind(call, state)
}

/** After a start, a resume or compaction, the agent may know nothing. */
export function restoreTask(call: HookCall): Promise<Outcome> | undefined {
  call.session.set('task', undefined)
  call.session.set('notes', undefined)
  const state = activeState(call.repo)
  return state && remind(call, state)
}
