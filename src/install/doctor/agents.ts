import { join } from 'node:path'
import { AGENT_NAMES, AGENTS, BLOCK_CAP, SHIM } from '../../agent/agents.ts'
import { parseAgentSettings } from '../../agent/settings-file.ts'
import type { Workspace } from '../../config/load.ts'
import type { AgentName } from '../../records/agent.ts'
import { selfCommand } from '../../self-command.ts'
import { withHooks } from '../agents/hook-entries.ts'
import { textOf } from '../json-edits.ts'
import { readBytes } from '../tracked-edits.ts'
import { fail, failureOf, ok, type Result, warn } from './result.ts'

/** One result for each agent whose settings hold our hooks. */
export const checkAgents = (workspace: Workspace): Result[] =>
  AGENT_NAMES.flatMap((agent) => {
    try {
      return checkAgent(workspace, agent) ?? []
    } catch (error) {
      return failureOf(error, 'Correct the file.')
    }
  })

function checkAgent({ repo, settings }: Workspace, agent: AgentName): Result | undefined {
  const { title, settings: paths, activation } = AGENTS[agent]
  const files = (paths as string[]).map((path) => ({ path, content: readBytes(join(repo.root, path)) ?? '' }))
  const hooked = files.find(({ content }) => content.includes(SHIM))
  if (!hooked) return undefined
  const parsed = files.map(({ path, content }) => parseAgentSettings(textOf(content), path))
  if (withHooks(hooked.content, agent) !== hooked.content) {
    const again = `${selfCommand()} install --agent ${agent}${hooked.path === paths[1] ? ' --local' : ''}`
    return fail(`${title}: the hooks in ${hooked.path} are incomplete or out of date.`, `Run: ${again}`)
  }
  const switchedOff = parsed.some(
    ({ disableAllHooks, hooksConfig }) => disableAllHooks || (hooksConfig as { enabled?: boolean })?.enabled === false,
  )
  if (switchedOff) return fail(`${title}: its settings switch all hooks off.`, `Undo that in ${paths.join(' or ')}.`)

  const caps = [repo.env, ...parsed.map(({ env }) => env)].map((env) => env?.[BLOCK_CAP.variable])
  const [cap, rounds] = [Number(caps.findLast(Boolean) ?? BLOCK_CAP.default), settings.get('CCG_SUPERVISOR_ROUNDS')]
  if (agent === 'claude' && cap > 0 && cap < rounds) {
    const fix = `Set env.${BLOCK_CAP.variable} to "${rounds}" in ${hooked.path}.`
    return warn(`${title} allows the supervisor ${cap} of its ${rounds} rounds.`, fix)
  }
  return ok(`${title}: hooks in ${hooked.path}${agent === 'codex' ? `. Trust is not checked: ${activation}` : ''}`)
}
