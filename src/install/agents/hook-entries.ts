// Our entries in an agent's settings file.
import { isDeepStrictEqual } from 'node:util'
import { AGENTS, BLOCK_CAP, SHIM } from '../../agent/agents.ts'
import type { EventName } from '../../agent/hook/event.ts'
import { matcherOf } from '../../agent/hook/tools.ts'
import { type HookGroup, isOurs, parseAgentSettings } from '../../agent/settings-file.ts'
import { LONGEST_ROUND_SECONDS } from '../../config/settings/agents.ts'
import type { AgentName } from '../../records/agent.ts'
import { textOf, withValue } from '../json-edits.ts'

const QUICK_SECONDS = 30
const SPARE_SECONDS = 60

/** The file with one up-to-date entry of ours for each event, after the user's own. */
export function withHooks(content: string, agent: AgentName): string {
  return Object.entries(AGENTS[agent].events).reduce((edited, [event, key]) => {
    const wanted = groupFor(agent, event as EventName)
    const present = groupsIn(edited, key).some((group) => isDeepStrictEqual(group, wanted))
    return present ? edited : withValue(withoutOurs(edited, key), ['hooks', key, -1], wanted)
  }, content)
}

/** Lets Claude Code allow the supervisor all its rounds, unless the user has set the cap. */
export const withBlockCap = (content: string, rounds: number): string =>
  blockCapIn(content) === undefined ? withValue(content, ['env', BLOCK_CAP.variable], String(rounds)) : content

const blockCapIn = (content: string): string | undefined => read(content).env?.[BLOCK_CAP.variable]

export function withoutHooks(content: string, before = '{}'): string {
  const events = Object.keys(read(content).hooks ?? {}).filter((key) => /^[A-Z]/.test(key))
  const stripped = events.reduce(withoutOurs, content)
  const capIsOurs = blockCapIn(stripped) !== undefined && blockCapIn(before) === undefined
  return withoutEmpty(
    withoutEmpty(capIsOurs ? withValue(stripped, ['env', BLOCK_CAP.variable], undefined) : stripped, 'env'),
    'hooks',
  )
}

export function withoutEmpty(content: string, key: string): string {
  const value = read(content)[key]
  return value && Object.keys(value).length === 0 ? withValue(content, [key], undefined) : content
}

const read = (content: string) => parseAgentSettings(textOf(content))
const groupsIn = (content: string, key: string): HookGroup[] => read(content).hooks?.[key] ?? []

// It names no path of this machine, and does nothing in a clone without the guard. Git runs only away from the root.
function groupFor(agent: AgentName, event: EventName): HookGroup {
  const script = [
    ...(agent === 'claude' ? ['cd "$CLAUDE_PROJECT_DIR" 2>/dev/null'] : []),
    'ccg=.git; [ -d .git ] || ccg=$(git rev-parse --git-common-dir 2>/dev/null)',
    `ccg=$ccg/${SHIM}; [ ! -f "$ccg" ] || exec sh "$ccg" ${agent} ${event}`,
  ]
  const seconds = event === 'stop' ? LONGEST_ROUND_SECONDS + SPARE_SECONDS : QUICK_SECONDS
  const hook = {
    ...(agent === 'gemini' && { name: `ccg-${event}` }),
    type: 'command',
    // Codex uses the user's own shell, which may be fish.
    command: agent === 'codex' ? `sh -c '${script.join('; ')}'` : script.join('; '),
    timeout: seconds * AGENTS[agent].ticksPerSecond,
  }
  const matchers: Partial<Record<EventName, string>> = {
    'before-tool': matcherOf(['shell', 'edit', 'subagent']),
    'after-tool': matcherOf([agent === 'codex' ? 'shell' : 'read', 'edit']),
  }
  return { ...(matchers[event] && { matcher: matchers[event] }), hooks: [hook] }
}

// The user may have added a hook of their own to our group.
function withoutOurs(content: string, key: string): string {
  const groups = groupsIn(content, key)
  const at = groups.findIndex(({ hooks }) => hooks?.some(isOurs))
  const hooks = groups[at]?.hooks
  if (!hooks) return content
  const group = groups.length > 1 ? [key, at] : [key]
  const path = hooks.length > 1 ? [key, at, 'hooks', hooks.findIndex(isOurs)] : group
  return withoutOurs(withValue(content, ['hooks', ...path], undefined), key)
}
