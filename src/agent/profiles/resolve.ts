// The one resolution of a profile, for a launch and for `validate` alike.
import type { Settings } from '../../config/load.ts'
import { isWebUrl, keySetting } from '../../config/settings/providers.ts'
import { isSettingName } from '../../config/table.ts'
import { CcgError } from '../../errors.ts'
import { didYouMean } from '../../nearest.ts'
import type { AgentSettings } from '../settings-file.ts'
import { merge, notSetBy } from './layers.ts'
import { PRESET_NAMES, presetFor } from './presets.ts'
import { claudeSettingsFiles, isRouting, overriddenKeys, type SettingsFile } from './routing.ts'
import { currentProfile, readStore, storePath } from './store.ts'

export interface Profile {
  name: string
  /** The whole environment of Claude Code. */
  env: NodeJS.ProcessEnv
  /** The other settings, less those that the user's own files decide. */
  settings: AgentSettings
  args: string[]
}

export interface User {
  env: NodeJS.ProcessEnv
  settings: Settings
}

/** Claude Code as it comes, on the user's own login. */
const PLAIN = 'anthropic'

export function allProfiles({ env, settings }: User): Map<string, AgentSettings> {
  const presets = PRESET_NAMES.map((name) => [name, presetFor(settings, name)] as const)
  return new Map([[PLAIN, {}], ...presets, ...Object.entries(readStore(env).profiles ?? {})])
}

/** The user's own profiles, and the built-in ones that have a key. */
export const profilesInUse = ({ env, settings }: User): string[] => [
  ...new Set([
    ...Object.keys(readStore(env).profiles ?? {}),
    ...PRESET_NAMES.filter((name) => settings.get(keySetting(name))),
  ]),
]

/** The named profile, else the remembered one. Throws when it would not take effect as written. */
export function resolveProfile(user: User, typed?: string): Profile {
  const name = profileNamed(user, typed)
  const { settings: base = {}, args = [] } = readStore(user.env)
  const { env: written = {}, ...rest } = merge(base, allProfiles(user).get(name) ?? {})
  const env = Object.fromEntries(Object.entries(written).map(([key, value]) => [key, expand(user, name, `${value}`)]))
  const files = claudeSettingsFiles(user.env)
  requireEndpoint(user, name, { ...rest, env })
  refuseOverrides(name, { ...rest, env }, files)

  // Another vendor's token must not travel with this profile.
  const inherited = Object.fromEntries(Object.entries(user.env).filter(([key]) => !isRouting(key)))
  const settings = files.reduce((left, file) => notSetBy(left, file.settings), rest)
  return { name, env: { ...inherited, ...env }, settings, args }
}

export function profileNamed(user: User, typed = currentProfile(user.env)): string {
  const names = [...allProfiles(user).keys()]
  const known = `The profiles are ${names.join(', ')}.`
  if (!typed) throw new CcgError('usage', 'No profile is chosen yet.', known, 'To bring in yours: ccg agent --import')
  const name = names.includes(typed) ? typed : names.find((each) => each.toLowerCase() === typed.toLowerCase())
  if (name) return name
  // A sentence is a prompt that was meant for Claude Code, and may hold anything.
  const shown = /^[\w.-]{1,24}$/.test(typed) ? `"${typed}"` : 'by that name'
  const prompt = 'To pass on a prompt with no profile: ccg agent -- PROMPT'
  throw new CcgError('usage', `There is no profile ${shown}.`, ...didYouMean(typed, names), known, prompt)
}

function expand({ env, settings }: User, profile: string, text: string): string {
  return text.trim().replace(/\$\{(\w+)\}/g, (_, name: string) => {
    const value = env[name]?.trim() || (isSettingName(name) && settings.get(name))
    if (value) return String(value)
    const store = isSettingName(name) ? `, or store it: ccg config set ${name}` : '.'
    throw new CcgError('usage', `The profile ${profile} needs ${name}, which is not set.`, `Export it${store}`)
  })
}

function requireEndpoint(user: User, name: string, { env = {}, apiKeyHelper }: AgentSettings): void {
  const url = env.ANTHROPIC_BASE_URL
  if (!url) return
  const fault = (problem: string): CcgError =>
    new CcgError('usage', `The profile ${name} ${problem}.`, `Correct it in ${storePath(user.env)}`)
  if (!isWebUrl(url)) throw fault('has an ANTHROPIC_BASE_URL that is not an http:// or https:// URL')
  if (env.ANTHROPIC_AUTH_TOKEN || env.ANTHROPIC_API_KEY || apiKeyHelper) return
  if (new URL(url).host === 'api.anthropic.com') return
  throw fault('has no ANTHROPIC_AUTH_TOKEN, so Claude Code would send your Anthropic login to its endpoint')
}

function refuseOverrides(name: string, profile: AgentSettings, files: SettingsFile[]): void {
  const conflicts = files.flatMap(({ path, settings }) => {
    const keys = overriddenKeys(profile, settings)
    return keys.length > 0 ? `Remove ${keys.join(', ')} from ${path}` : []
  })
  if (conflicts.length === 0) return
  const move = 'Or turn those of your user settings into a profile: ccg agent --import --move'
  throw new CcgError('usage', `Claude Code's settings would override the profile ${name}.`, ...conflicts, move)
}
