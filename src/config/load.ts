import { join } from 'node:path'
import { CcgError } from '../errors.ts'
import { decode, readText } from '../files.ts'
import { readObjects } from '../git/objects.ts'
import type { Repo } from '../git/repo.ts'
import type { JobsConfig } from './jobs-shape.ts'
import { PERSONAL_CONFIG, REPO_CONFIG, userConfigPath } from './locations.ts'
import { parseValue } from './parse-value.ts'
import type { RepoConfig } from './repo-config.ts'
import { SETTINGS, type SettingName, type SettingValue } from './table.ts'

export type SettingSource = 'environment' | 'personal' | 'repository' | 'user' | 'default'

export interface Settings {
  get<Name extends SettingName>(name: Name): SettingValue<Name>
  source(name: SettingName): SettingSource
  /** What one source says, even when another outranks it. */
  from<Name extends SettingName>(source: SettingSource, name: Name): SettingValue<Name> | undefined
  /** The `jobs` sections as written. */
  jobs: { repository: JobsConfig; personal: JobsConfig }
}

/** What every stage works on. */
export interface Workspace {
  repo: Repo
  settings: Settings
  /** Peers' surfaces are not fetched, even from hosts that the user allowed. */
  offline?: true
}

type Values = Map<SettingName, unknown>
const NO_CONFIG: RepoConfig = { policy: new Map(), jobs: {} }

/**
 * Settings from the environment, the repository's files, the user's file and the defaults, in that order.
 * With `revision`, the repository's config is that commit's alone, so a branch cannot weaken its own check.
 */
export async function loadSettings(repo?: Repo, revision?: string): Promise<Settings> {
  const env = repo?.env ?? process.env
  const [team, personal] = repo ? await repoConfigs(repo, revision) : [NO_CONFIG, NO_CONFIG]
  const layers = new Map<SettingSource, Values>([
    [
      'environment',
      new Map([...SETTINGS.keys()].map((name) => [name, parseValue(name, env[name], 'the environment')])),
    ],
    ['personal', personal.policy],
    ['repository', team.policy],
    ['user', await userValues(userConfigPath(env))],
    ['default', new Map([...SETTINGS].map(([name, setting]) => [name, setting.default]))],
  ])
  const from: Settings['from'] = (source, name) => layers.get(source)?.get(name) as SettingValue<typeof name>
  const source: Settings['source'] = (name) =>
    [...layers.keys()].find((layer) => from(layer, name) !== undefined) ?? 'default'
  return {
    get: (name) => from(source(name), name) as SettingValue<typeof name>,
    source,
    from,
    jobs: { repository: team.jobs, personal: personal.jobs },
  }
}

async function userValues(path: string): Promise<Values> {
  const text = readText(path)
  return text === undefined ? new Map() : (await import('./user-config.ts')).parseUserConfig(text, path)
}

async function repoConfigs(repo: Repo, revision?: string): Promise<[RepoConfig, RepoConfig]> {
  const [blob] = readObjects(repo, [`${revision ?? 'HEAD'}:${REPO_CONFIG}`])
  const committed = blob && decode(blob)
  if (revision) return [await parse(committed, `${revision}:${REPO_CONFIG}`), NO_CONFIG]

  const onDisk = readText(join(repo.root, REPO_CONFIG))
  const team = await parse(onDisk, REPO_CONFIG)
  const personal = await parse(readText(join(repo.root, PERSONAL_CONFIG)), PERSONAL_CONFIG)
  if (onDisk === committed) return [team, personal]
  // A broken committed file has no policy to hold, and must not stop the commit that mends it.
  const before = await parse(committed, REPO_CONFIG).catch((error) => {
    if (error instanceof CcgError) return NO_CONFIG
    throw error
  })
  return [{ ...team, policy: withoutLoosening(before.policy, team.policy) }, personal]
}

const parse = async (text: string | undefined, file: string): Promise<RepoConfig> =>
  text === undefined ? NO_CONFIG : (await import('./repo-config.ts')).parseRepoConfig(text, file)

/** The settings whose value in `after` is less strict than in `before`. */
export function loosenedSettings(before: Values, after: Values): SettingName[] {
  return [...SETTINGS].flatMap(([name, { loosens, default: fallback }]) => {
    const [was, is] = [before.get(name) ?? fallback, after.get(name) ?? fallback]
    return loosens?.(was, is) ? [name] : []
  })
}

// Otherwise one commit could switch the review off and pass unreviewed for that very reason.
function withoutLoosening(committed: Values, onDisk: Values): Values {
  const values = new Map(onDisk)
  for (const name of loosenedSettings(committed, onDisk)) values.set(name, committed.get(name))
  return values
}
