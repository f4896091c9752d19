import { messageOf } from '../../errors.ts'
import type { AgentName } from '../../records/agent.ts'
import type { EventName, HookCall, Outcome } from './event.ts'
import { HANDLERS } from './handlers.ts'
import { guardedRepoAt } from './locate.ts'
import { type HookInput, readEvent, writeOutcome } from './protocol.ts'
import { openSession } from './session.ts'

/** Answers one hook event with the JSON that the agent expects. */
export async function answerHook(agent: AgentName, name: EventName, input: HookInput): Promise<object> {
  const repo = guardedRepoAt(input.cwd) ?? guardedRepoAt(process.cwd())
  if (!repo) return {}
  const session = openSession(repo, input.session_id)
  const event = readEvent(repo, agent, name, input)
  const call = { event, repo, session }
  if (name === 'prompt' && !isFromUser(call, input)) return {}
  const outcome = await runHandlers(call)
  if (name === 'stop') session.set('sent-back', outcome.block?.trim())
  return writeOutcome(event, input.hook_event_name, outcome)
}

// The prompt hook also gets a sub-agent's brief, Claude's notices of background work, and from Gemini our own feedback.
const isFromUser = ({ event: { text }, session }: HookCall, { agent_id }: HookInput): boolean =>
  !agent_id && !text.startsWith('<task-notification>') && text.trim() !== session.get('sent-back')

async function runHandlers(call: HookCall): Promise<Outcome> {
  const outcomes: Outcome[] = []
  for (const { when, load } of HANDLERS[call.event.name]) {
    if (outcomes.some(({ block, final }) => block || final)) break
    try {
      if (when?.(call) ?? true) outcomes.push((await (await load())(call, outcomes)) ?? {})
    } catch (error) {
      outcomes.push({ notice: `ccg: a check at ${call.event.name} could not run: ${messageOf(error)}` })
    }
  }
  const joined = (key: keyof Outcome): string | undefined =>
    outcomes.flatMap((outcome) => outcome[key] ?? []).join('\n\n') || undefined
  return { context: joined('context'), block: joined('block'), notice: joined('notice') }
}
