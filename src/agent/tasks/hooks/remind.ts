import type { HookCall, Outcome } from '../../hook/event.ts'
import { loopWarning } from '../loops.ts'
import { fileProblem, type State } from '../state.ts'
import { driftWarning, runnable, stateBlock } from '../wording.ts'

/** The state block, and the whole task too for a session that has not seen it. */
export async function remind({ session }: HookCall, state: State): Promise<Outcome> {
  const drift = driftWarning(await fileProblem(state))
  const block = stateBlock(state, drift, loopWarning(state, 'turns'))
  const notice = drift && `ccg: ${runnable(drift)}`
  if (session.get('task') === state.task.id) return { context: block, notice }
  const whole = await (await import('../restore.ts')).wholeTask(state)
  session.set('task', state.task.id)
  return { context: `${block}\n${whole}`, notice }
}
