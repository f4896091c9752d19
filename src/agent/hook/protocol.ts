// What the agents send to a hook and take back. They differ in little but the names of events.
import type { Repo } from '../../git/repo.ts'
import type { AgentName } from '../../records/agent.ts'
import { calledCommand } from '../commands.ts'
import type { AgentEvent, EventName, Outcome } from './event.ts'
import { pathFromRoot } from './locate.ts'
import { filesOfOwnTool, isOwnTool } from './own-tools.ts'
import { readToolCall, type ToolResponse } from './tools.ts'

export interface HookInput {
  session_id: string
  hook_event_name: string
  cwd: string
  model?: string
  source?: string
  prompt?: string
  tool_name?: string
  tool_input?: Record<string, unknown>
  tool_response?: ToolResponse
  /** Set inside a sub-agent. */
  agent_id?: string
  agent_type?: string
  last_assistant_message?: string | null
  prompt_response?: string
  background_tasks?: { type?: string }[]
}

// Gemini puts a session's opening context before the prompt, and the files that it mentions after it.
const NOT_TYPED = /^<hook_context>.*?<\/hook_context>\s*|\s*--- Content from referenced files ---.*/gs

// Claude cuts longer context down to a short preview.
const MOST_CONTEXT = 10_000

export function readEvent(repo: Repo, agent: AgentName, name: EventName, input: HookInput): AgentEvent {
  const { cwd, model, source, tool_name, tool_input = {}, tool_response } = input
  const tool = tool_name === undefined ? undefined : readToolCall(tool_name, tool_input, tool_response)
  const isOwn = tool && isOwnTool(tool)
  if (isOwn) tool.files = filesOfOwnTool(repo, tool)
  for (const file of tool?.files ?? []) file.path = pathFromRoot(repo, isOwn ? repo.root : cwd, file.path)
  const prompt = input.prompt?.replace(NOT_TYPED, '') ?? ''
  const command = name === 'prompt' ? calledCommand(prompt) : undefined
  const typed = command ? `/${command.name} ${command.args}`.trim() : prompt
  const text = name === 'stop' ? (input.last_assistant_message ?? input.prompt_response ?? '') : typed
  // A shell in the background may be a server that never ends.
  const waiting = input.background_tasks?.some(({ type }) => type === 'subagent') ?? false
  const { agent_type: subagent, agent_id: subagentId } = input
  return { agent, name, cwd, model, source, text, command, tool, subagent, subagentId, waiting }
}

/** The JSON to print. A tool is never allowed outright, which would skip the user's own permission prompt. */
export function writeOutcome({ agent, name }: AgentEvent, hookEventName: string, outcome: Outcome): object {
  const { block, context, notice } = outcome
  const shown = notice ? { systemMessage: notice } : {}
  const specific = (fields: object): object => ({ ...shown, hookSpecificOutput: { hookEventName, ...fields } })
  if (block && name === 'before-tool' && agent !== 'gemini') {
    return specific({ permissionDecision: 'deny', permissionDecisionReason: block })
  }
  if (block) return { ...shown, decision: name === 'before-tool' ? 'deny' : 'block', reason: block }
  return context && name !== 'stop' ? specific({ additionalContext: context.slice(0, MOST_CONTEXT) }) : shown
}
