// The files that hook an agent in, and how each gains and loses our part.
import { AGENTS } from '../../agent/agents.ts'
import { AGENT_COMMANDS, skillName } from '../../agent/commands.ts'
import { parseAgentSettings } from '../../agent/settings-file.ts'
import { agents } from '../../config/settings/agents.ts'
import type { AgentName } from '../../records/agent.ts'
import { contentOf, textOf } from '../json-edits.ts'
import type { InstallOptions } from '../step.ts'
import type { Strip } from '../tracked-edits.ts'
import { commandFile, isUnedited } from './command-files.ts'
import { withBlockCap, withHooks, withoutHooks } from './hook-entries.ts'
import { withoutServer, withoutServerTable, withServer, withServerTable } from './mcp-entry.ts'

export interface AgentFile {
  path: string
  /** What we put there, for messages. */
  what: string
  /** The content with our part, or undefined when it has no room for that. */
  add(content: string | undefined): string | undefined
  strip: Strip
}

const MCP = 'MCP entry'

export function filesFor(agent: AgentName, { local, settings }: InstallOptions): AgentFile[] {
  const [shared, personal = shared] = AGENTS[agent].settings
  const rounds = settings?.get('CCG_SUPERVISOR_ROUNDS') ?? agents.CCG_SUPERVISOR_ROUNDS.default
  const hooksFile = local ? personal : shared
  const hooked = (content: string): string => withHooks(content, agent)
  const settingsFiles: Record<AgentName, AgentFile[]> = {
    claude: [
      jsonFile(hooksFile, 'hooks', (content) => withBlockCap(hooked(content), rounds), withoutHooks),
      jsonFile('.mcp.json', MCP, withServer, withoutServer),
    ],
    codex: [
      jsonFile(hooksFile, 'hooks', hooked, withoutHooks),
      { path: '.codex/config.toml', what: MCP, add: withServerTable, strip: withoutServerTable },
    ],
    gemini: [
      jsonFile(
        hooksFile,
        `hooks and ${MCP}`,
        (content) => withServer(hooked(content)),
        (content, before) => withoutServer(withoutHooks(content, before)),
      ),
    ],
  }
  return [
    ...settingsFiles[agent],
    ...AGENT_COMMANDS.map((command): AgentFile => {
      const { path, text } = commandFile(agent, command)
      const what = agent === 'codex' ? `$${skillName(command.name)}` : `/${command.name}`
      return { path, what, add: (content) => withCommand(content, text), strip: (kept) => kept }
    }),
  ]
}

function jsonFile(
  path: string,
  what: string,
  add: (content: string) => string,
  strip: (content: string, before?: string) => string,
): AgentFile {
  const checked = (content: string): string => parseAgentSettings(textOf(content), path) && content
  return {
    path,
    what,
    add: (content) => add(checked(content?.trim() ? content : '{}\n')),
    strip(content, before) {
      const stripped = strip(checked(content), before)
      return before === undefined && /^\{\s*\}\s*$/.test(stripped) ? undefined : stripped
    },
  }
}

function withCommand(content: string | undefined, wanted: string): string | undefined {
  const text = content && textOf(content).replaceAll('\r\n', '\n')
  if (text === wanted) return content
  return text === undefined || isUnedited(text) ? contentOf(wanted) : undefined
}
