import type { Setting, SettingGroup } from './setting.ts'
import { agents } from './settings/agents.ts'
import { gate } from './settings/gate.ts'
import { jobs } from './settings/jobs.ts'
import { map } from './settings/map.ts'
import { merge } from './settings/merge.ts'
import { models } from './settings/models.ts'
import { providers } from './settings/providers.ts'
import { push } from './settings/push.ts'
import { rules } from './settings/rules.ts'
import { security } from './settings/security.ts'
import { storage } from './settings/storage.ts'

/** The one table of settings, by heading. It generates the JSON schema, `config list` and the reference page. */
export const SETTING_GROUPS: Record<string, SettingGroup> = {
  Gate: gate,
  'Built-in rules': rules,
  'Model review': models,
  Providers: providers,
  Merge: merge,
  Push: push,
  Security: security,
  'Code map': map,
  Jobs: jobs,
  Agents: agents,
  Storage: storage,
}

type Table = typeof gate &
  typeof rules &
  typeof models &
  typeof providers &
  typeof merge &
  typeof push &
  typeof security &
  typeof map &
  typeof jobs &
  typeof agents &
  typeof storage

export type SettingName = keyof Table & string

type Parsed<Name extends SettingName> = ReturnType<Table[Name]['type']['parse']>
export type SettingValue<Name extends SettingName> = Table[Name] extends { default: unknown }
  ? NonNullable<Parsed<Name>>
  : Parsed<Name>

export const SETTINGS = new Map(Object.values(SETTING_GROUPS).flatMap(Object.entries)) as Map<SettingName, Setting>

export const isSettingName = (name: string): name is SettingName => SETTINGS.has(name as SettingName)

/** The settings that can change a verdict or what the gate does with it. */
export const POLICY_SETTINGS: SettingName[] = [...SETTINGS].flatMap(([name, { policy }]) => (policy ? [name] : []))
