// One command, in the form that each agent reads.
import { stringify } from 'smol-toml'
import { type AgentCommand, commandTag, skillName } from '../../agent/commands.ts'
import { readTemplate } from '../../package-root.ts'
import type { AgentName } from '../../records/agent.ts'
import { digest } from '../../text.ts'

const MARK = '# Written by ccg-hooks, which leaves it alone once edited:'
const SEAL = new RegExp(`^${MARK} (\\w+)\n`, 'm')

const FORMS: Record<AgentName, (command: AgentCommand, body: string) => [path: string, text: string]> = {
  claude: ({ name, description, hint }, body) => [
    `.claude/commands/${name.replace(':', '/')}.md`,
    markdown({ description, 'argument-hint': hint, 'disable-model-invocation': true }, body),
  ],
  codex: ({ name, description }, body) => [
    `.codex/skills/${skillName(name)}/SKILL.md`,
    markdown({ name: skillName(name), description }, body.replaceAll('$ARGUMENTS', '<the rest of their message>')),
  ],
  gemini: ({ name, description }, body) => [
    `.gemini/commands/${name.replace(':', '/')}.toml`,
    stringify({ description, prompt: `${commandTag(name, '{{args}}')}\n${body.replaceAll('$ARGUMENTS', '{{args}}')}` }),
  ],
}

export function commandFile(agent: AgentName, command: AgentCommand): { path: string; text: string } {
  const [path, text] = FORMS[agent](command, readTemplate(`agent/commands/${command.template}`))
  return { path, text: text.replace(/^(---\n)?/, `$1${MARK} ${digest([text], 8)}\n`) }
}

/** Whether some version of ours wrote this text, and nobody changed it since. */
export const isUnedited = (text: string): boolean => SEAL.exec(text)?.[1] === digest([text.replace(SEAL, '')], 8)

const markdown = (fields: object, body: string): string =>
  ['---', ...Object.entries(fields).map(([key, value]) => `${key}: ${JSON.stringify(value)}`), '---', body].join('\n')
