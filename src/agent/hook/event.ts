// One model for the hook events of every agent.
import type { Repo } from '../../git/repo.ts'
import type { AgentName, FileSpan } from '../../records/agent.ts'
import type { Session } from './session.ts'

export type EventName = 'session-start' | 'prompt' | 'before-tool' | 'after-tool' | 'subagent-start' | 'stop'

export interface ToolCall {
  /** The agent's own name for the tool. */
  name: string
  kind: 'shell' | 'read' | 'edit' | 'subagent' | 'other'
  /** A shell's command line, an edit's patch or a sub-agent's brief. */
  text: string
  files: FileSpan[]
  /** The arguments as the agent sent them. */
  input: Record<string, unknown>
}

export interface AgentEvent {
  agent: AgentName
  name: EventName
  cwd: string
  model?: string
  /** Why a session starts: startup, resume, clear, compact or fork. */
  source?: string
  /** At a prompt, what the user typed. At a stop, the agent's last message. */
  text: string
  /** Set when the prompt calls one of our commands. */
  command?: { name: string; args: string }
  tool?: ToolCall
  /** The kind of sub-agent that starts. */
  subagent?: string
  /** Set for what a sub-agent does. */
  subagentId?: string
  /** At a stop: the agent only pauses for work that runs in the background. */
  waiting: boolean
}

/** What a handler is given. The repository was found without starting git, and no settings are loaded. */
export interface HookCall {
  event: AgentEvent
  repo: Repo
  session: Session
}

export interface Outcome {
  /** Text for the model. A stop takes none, nor does Gemini before a tool. */
  context?: string
  /** Denies the tool, drops the prompt or sends the agent back, with this reason. */
  block?: string
  /** A line for the user. */
  notice?: string
  /** No later handler runs. */
  final?: true
}

export type Handler = (call: HookCall, earlier: Outcome[]) => Outcome | undefined | Promise<Outcome | undefined>

export interface Row {
  /** A cheap test that saves loading the handler. */
  when?(call: HookCall): boolean
  load(): Promise<Handler>
}
