import { isAbsolute } from 'node:path'
import { deny, type Objection } from '../../guard/denial.ts'
import type { HookCall, Outcome } from '../../hook/event.ts'
import { isDocument, needsOf } from '../machine.ts'
import { activeState, type State } from '../state.ts'
import { TASKS_FOLDER, taskPath } from '../task.ts'
import { lockOf, nextStep, runnable } from '../wording.ts'
import { isApproval } from './phrases.ts'
import type { Effects } from './shell-effects.ts'

/** Denies what the task does not allow yet, or does not allow this builder. */
export async function guardTask(call: HookCall): Promise<Outcome | undefined> {
  const state = activeState(call.repo)
  const objection = state && (await objectionTo(call, state))
  return objection && deny(call, { reason: runnable(objection.reason), advice: runnable(objection.advice) })
}

async function objectionTo(call: HookCall, state: State): Promise<Objection | undefined> {
  const { tool, subagentId } = call.event
  const { task } = state
  if (!tool) return undefined
  if (tool.kind === 'subagent') {
    const isUsers = isApproval(tool.text) || /^\s*[/$]ccg[:-]go\b/.test(tool.text)
    return isUsers ? { reason: 'only the user may say that', advice: 'Ask them.' } : undefined
  }
  const lock = lockOf(state)
  if (tool.kind === 'shell' && !lock && !subagentId && !/claude|codex|gemini|agent/.test(tool.text)) return undefined
  const { writes, changer, agent }: Effects =
    tool.kind === 'shell'
      ? (await import('./shell-effects.ts')).effectsOf(call, tool)
      : { writes: tool.files.map(({ path }) => path).filter((path) => !isAbsolute(path)) }
  const documents = needsOf(task).flatMap((need) => (isDocument(need) ? taskPath(task, need) : []))
  const edits = writes.filter((path) => !documents.includes(path))

  const kept = edits.find(
    (path) => path.startsWith(TASKS_FOLDER) && /\/(task\.json|report\.md|analysis\.md)$/.test(path),
  )
  if (kept) return { reason: `${kept} is written by \`ccg task\``, advice: 'Editing it changes nothing.' }
  if (agent)
    return {
      reason: `a prompt to ${agent} would pass for the user's`,
      advice: 'For other opinions, run `ccg task analyze`.',
    }
  const early = lock && (changer ? `\`${changer}\` changes files` : edits[0] && `it changes ${edits[0]}`)
  if (early) return { reason: `${early}, and ${lock}`, advice: `Next: ${nextStep(state)}` }
  if (!subagentId || !state.facts.approved || edits.length === 0) return undefined
  const reason = (await import('./builders.ts')).trespass(state, subagentId, edits)
  return reason ? { reason, advice: 'Leave it, and tell the lead what it needs.' } : undefined
}
