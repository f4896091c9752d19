import { isAbsolute } from 'node:path'
import type { HookCall, Outcome } from '../../hook/event.ts'
import { activeState } from '../state.ts'
import { tallied, tally } from '../tally.ts'
import { TASKS_FOLDER } from '../task.ts'
import { stateBlock } from '../wording.ts'

/** Notes each file that is new to the task, and escalates as soon as the edited ones outgrow its class. */
export async function followFiles({ event: { tool }, repo }: HookCall): Promise<Outcome | undefined> {
  const name = tool?.kind === 'edit' ? 'edited' : 'read'
  const known = tallied(repo, name)
  const fresh = (tool?.files ?? [])
    .map(({ path }) => path)
    .filter((path) => !isAbsolute(path) && !path.startsWith(TASKS_FOLDER) && !known.includes(path))
  if (fresh.length === 0) return undefined
  tally(repo, name, fresh)
  const state = name === 'edited' ? activeState(repo) : undefined
  if (!state) return undefined

  const { grow } = await import('../growth.ts')
  const files = [...new Set([...known, ...fresh])].map((path) => ({ path, added: 0, removed: 0 }))
  if (grow(state, files) === state.task) return undefined
  const raised = (await import('../store.ts')).update(repo, (now) => grow(now, files))
  const said = (await import('../../../terminal/safe.ts')).safe(raised.task.history.at(-1) ?? '')
  return { notice: `ccg: ${said}`, context: stateBlock(raised, said) }
}
