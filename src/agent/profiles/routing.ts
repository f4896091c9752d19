// The settings that decide where Claude Code's requests go, and as whom.
import { join } from 'node:path'
import { readText } from '../../files.ts'
import { findRepo } from '../../git/repo.ts'
import { AGENTS } from '../agents.ts'
import { type AgentSettings, parseAgentSettings } from '../settings-file.ts'
import { claudeFolder } from './store.ts'

export interface SettingsFile {
  path: string
  settings: AgentSettings
}

const DESTINATION =
  /^(ANTHROPIC_(BASE_URL|AUTH_TOKEN|API_KEY|CUSTOM_HEADERS)|CLAUDE_CODE_(OAUTH_TOKEN|USE_(BEDROCK|VERTEX|FOUNDRY)))$/
const MODEL = /^(ANTHROPIC_(\w+_)?MODEL|CLAUDE_CODE_SUBAGENT_MODEL)$/
const MANAGED = process.platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code'

export const isRouting = (name: string): boolean => DESTINATION.test(name) || MODEL.test(name)

export const userSettingsPath = (env: NodeJS.ProcessEnv): string => join(claudeFolder(env), 'settings.json')

/** The settings files that Claude Code would read if it started here. */
export function claudeSettingsFiles(env: NodeJS.ProcessEnv): SettingsFile[] {
  const folders = [process.cwd(), findRepo()?.root ?? []].flat()
  const project = folders.flatMap((folder) => AGENTS.claude.settings.map((path = '') => join(folder, path)))
  const paths = new Set([userSettingsPath(env), ...project, join(MANAGED, 'managed-settings.json')])
  return [...paths].map((path) => ({ path, settings: parseAgentSettings(readText(path) ?? '', path) }))
}

/** The keys of a settings file that would beat the profile's routing or auth. */
export function overriddenKeys(profile: AgentSettings, { env = {}, apiKeyHelper }: AgentSettings): string[] {
  const ours = profile.env ?? {}
  const isOff = (value: unknown): boolean => /^(|0|false)$/.test(String(value ?? ''))
  const differs = (name: string): boolean =>
    String(env[name]) !== ours[name] && !(isOff(env[name]) && isOff(ours[name]))
  // A favourite model harms only a profile that has other models.
  const matters = (name: string): boolean =>
    DESTINATION.test(name) || (MODEL.test(name) && (name in ours || 'ANTHROPIC_BASE_URL' in ours))
  const keys = Object.keys(env).filter((name) => matters(name) && differs(name))
  const helper = apiKeyHelper && apiKeyHelper !== profile.apiKeyHelper ? ['apiKeyHelper'] : []
  return [...keys.sort().map((name) => `env.${name}`), ...helper]
}
