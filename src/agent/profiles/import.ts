// Profiles from a ccc.json, or from a Claude Code settings file.
import { existsSync, realpathSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { CcgError } from '../../errors.ts'
import { readText, throughLinks, writeAtomic } from '../../files.ts'
import { withValue } from '../../install/json-edits.ts'
import { type Change, changeIf } from '../../install/step.ts'
import { readBytes } from '../../install/tracked-edits.ts'
import { type AgentSettings, parseAgentSettings } from '../settings-file.ts'
import { isRouting, userSettingsPath } from './routing.ts'
import { claudeFolder, currentProfile, PRIVATE, parseStore, readStore, rememberProfile, storePath } from './store.ts'

type Env = NodeJS.ProcessEnv

const IMPORTED = 'default'

/** Adds what the file holds, and replaces nothing. `move` also takes the routing out of the user's Claude settings. */
export function importProfiles(env: Env, named: string | undefined, move: boolean): Change[] {
  const [ccc, own] = [join(claudeFolder(env), 'ccc.json'), userSettingsPath(env)]
  const file = named ? resolve(named) : [ccc, own].find(existsSync)
  if (!file || !existsSync(file)) throw new CcgError('usage', `Nothing to import: there is no ${file ?? own}.`)
  const changes = importFile(env, file)
  const keys = routingKeys(readSettings(own))
  if (keys.length === 0) return changes
  const shown = `${keys.map((key) => key.join('.')).join(', ')} from ${own}`
  if (!move)
    return [...changes, { action: 'note', what: `Before another profile can start, remove ${shown} (--move).` }]

  // They are safe in a profile before they leave the file.
  const saved = file === own ? [] : importFile(env, own)
  const stripped = keys.reduce((content, key) => withValue(content, key, undefined), readBytes(own) ?? '')
  writeAtomic(realpathSync(own), Buffer.from(stripped, 'latin1'), statSync(own).mode)
  return [...changes, ...saved, { action: 'removed', what: shown }]
}

function importFile(env: Env, file: string): Change[] {
  const source = readSettings(file)
  const { providers, settings, claude_args: args, current_provider: current } = source
  const found = providers ? { profiles: providers, settings, args } : { profiles: asProfile(source) }
  const { profiles = {}, ...shared } = parseStore(JSON.stringify(found), file)
  if (Object.keys(profiles).length === 0) return [{ action: 'note', what: `${file} sets no endpoint, token or model.` }]

  const saved = Object.entries(profiles).map(([name, profile]) => ({ from: name, ...addProfile(env, name, profile) }))
  const chosen = saved.find(({ from }) => from === current) ?? (providers ? undefined : saved[0])
  if (chosen && !currentProfile(env)) rememberProfile(env, chosen.name)
  const sharedChanges = Object.entries(shared).flatMap(([key, value]): Change[] => {
    const present = readStore(env)[key as keyof typeof shared]
    if (!present) save(env, [key], value)
    if (!present) return [{ action: 'added', what: `the ${key} that all profiles share` }]
    return changeIf(!isDeepStrictEqual(present, value), 'kept', `your own shared ${key}, not those in ${file}`)
  })
  return [
    ...saved.map(({ name, added }): Change => ({ action: added ? 'added' : 'kept', what: `profile ${name}` })),
    ...sharedChanges,
    ...changeIf(Boolean(source.supervisor), 'note', 'Supervisor settings are not imported; see CCG_SUPERVISOR_*.'),
  ]
}

// A name that is taken by another profile gets a number.
function addProfile(env: Env, wanted: string, profile: AgentSettings): { name: string; added: boolean } {
  const { profiles = {} } = readStore(env)
  for (let number = 1; ; number++) {
    const name = number === 1 ? wanted : `${wanted}-${number}`
    if (isDeepStrictEqual(profiles[name], profile)) return { name, added: false }
    if (Object.hasOwn(profiles, name)) continue
    save(env, ['profiles', name], profile)
    return { name, added: true }
  }
}

function save(env: Env, path: string[], value: unknown): void {
  const content = withValue(readBytes(storePath(env)) || '{}\n', path, value)
  writeAtomic(throughLinks(storePath(env)), Buffer.from(content, 'latin1'), PRIVATE)
}

const readSettings = (file: string): AgentSettings => parseAgentSettings(readText(file) ?? '', file)

const routingKeys = ({ env = {}, apiKeyHelper }: AgentSettings): string[][] => [
  ...Object.keys(env).flatMap((name) => (isRouting(name) ? [['env', name]] : [])),
  ...(apiKeyHelper ? [['apiKeyHelper']] : []),
]

function asProfile(settings: AgentSettings): Record<string, AgentSettings> {
  if (routingKeys(settings).length === 0) return {}
  const env = Object.fromEntries(Object.entries(settings.env ?? {}).filter(([name]) => isRouting(name)))
  return { [IMPORTED]: { env, apiKeyHelper: settings.apiKeyHelper } }
}
