import { isAbsolute } from 'node:path'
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
  const reason = state && (await objection(call, state))
  return reason ? { block: runnable(`ccg-hooks denied this call: ${reason}`) } : undefined
}

async function objection(call: HookCall, state: State): Promise<string | undefined> {
  const { tool, subagentId } = call.event
  const { task } = state
  if (!tool) return undefined
  if (tool.kind === 'subagent') {
    return isApproval(tool.text) || /^\s*[/$]ccg[:-]go\b/.test(tool.text) ? 'only the user may say that.' : undefined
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
  if (kept) return `${kept} is written by \`ccg task\`, and editing it changes nothing.`
  if (agent) return `a prompt to ${agent} would pass for the user's. For other opinions, run \`ccg task analyze\`.`
  const early = lock && (changer ? `\`${changer}\` changes files` : edits[0] && `it changes ${edits[0]}`)
  if (early) return `${early}, and ${lock}. Next: ${nextStep(state)}`
  if (!subagentId || !state.facts.approved || edits.length === 0) return undefined
  return (await import('./builders.ts')).trespass(state, subagentId, edits)
}
