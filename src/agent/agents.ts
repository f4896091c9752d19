import type { AgentName } from '../records/agent.ts'
import type { EventName } from './hook/event.ts'

export interface Agent {
  title: string
  /** The family of its maker's models. */
  family: string
  /** The file that holds a repository's hooks, then the one for a single user's, if it has one. */
  settings: [shared: string, personal?: string]
  /** Its own name for each event that it has. */
  events: Partial<Record<EventName, string>>
  /** The units of a hook's `timeout` in one second. */
  ticksPerSecond: number
  /** What the user must do before the hooks run. */
  activation: string
}

const CLAUDE_EVENTS = {
  'session-start': 'SessionStart',
  prompt: 'UserPromptSubmit',
  'before-tool': 'PreToolUse',
  'after-tool': 'PostToolUse',
  'subagent-start': 'SubagentStart',
  stop: 'Stop',
}

export const AGENTS: Record<AgentName, Agent> = {
  claude: {
    title: 'Claude Code',
    family: 'claude',
    settings: ['.claude/settings.json', '.claude/settings.local.json'],
    events: CLAUDE_EVENTS,
    ticksPerSecond: 1,
    activation: 'Start a new Claude Code session, and type /supervisor on to have its work checked.',
  },
  codex: {
    title: 'Codex',
    family: 'gpt',
    settings: ['.codex/hooks.json'],
    events: CLAUDE_EVENTS,
    ticksPerSecond: 1,
    activation:
      'Codex silently skips hooks that you have not trusted. Start it here, trust the project, then type /hooks and trust these.',
  },
  gemini: {
    title: 'Gemini CLI',
    family: 'gemini',
    settings: ['.gemini/settings.json'],
    events: {
      'session-start': 'SessionStart',
      prompt: 'BeforeAgent',
      'before-tool': 'BeforeTool',
      'after-tool': 'AfterTool',
      stop: 'AfterAgent',
    },
    ticksPerSecond: 1000,
    activation: 'Gemini CLI runs hooks only in a folder that you trust. Start it here, and type /supervisor on.',
  },
}

export const AGENT_NAMES = Object.keys(AGENTS) as AgentName[]

/** Every file that may hold hook entries. */
export const SETTINGS_FILES = AGENT_NAMES.flatMap((name) => AGENTS[name].settings) as string[]

/** Where a hook entry finds our shim, from the git directory. It also marks the entry as ours. */
export const SHIM = 'ccg/runtime/hooks/agent'

/** Claude Code ends a turn by itself, with no output, once stop hooks have blocked it this often in a row. */
export const BLOCK_CAP = { variable: 'CLAUDE_CODE_STOP_HOOK_BLOCK_CAP', default: 8 }
