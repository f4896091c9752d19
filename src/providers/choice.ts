// Loaded on every commit: it reads settings and nothing else.

import type { Settings } from '../config/load.ts'
import {
  type Choice,
  keySetting,
  PROVIDER_NAMES,
  type ProviderName,
  parseChoice,
} from '../config/settings/providers.ts'
import { selfCommand } from '../self-command.ts'
import { PROVIDERS, type Provider } from './table.ts'

export type { Choice, ProviderName }

type KeyName = ReturnType<typeof keySetting> | NonNullable<Provider['sharedKey']>

/** The providers that this user lets review code, in their order: CCG_PROVIDERS, or else those with a stored key. */
export function chosenProviders(settings: Settings): Choice[] {
  const named = settings.get('CCG_PROVIDERS')
  if (named) return named.flatMap((name) => parseChoice(name) ?? [])
  return providersWithKey((name) => settings.from('user', name)).map((provider) => ({ provider }))
}

/** The provider named for synthesis. `CCG_PROVIDERS=none` silences it too. */
export function synthesisChoice(settings: Settings): Choice | undefined {
  const named = settings.get('CCG_SYNTH_PROVIDER')
  return named && chosenProviders(settings).length > 0 ? parseChoice(named) : undefined
}

/** Everyone who may receive code. */
export const allChoices = (settings: Settings): Choice[] =>
  chosenProviders(settings).concat(synthesisChoice(settings) ?? [])

/** Whether the user has yet to say anything about providers. */
export const isUndecided = (settings: Settings): boolean =>
  settings.get('CCG_OFFER_PROVIDERS') && !settings.get('CCG_PROVIDERS') && chosenProviders(settings).length === 0

/** The providers whose key merely lies in the environment of an undecided user. They receive nothing. */
export const ambientProviders = (settings: Settings): ProviderName[] =>
  isUndecided(settings) ? providersWithKey(settings.get) : []

/** The one line that an ambient key earns. */
export function ambientHint(settings: Settings): string | undefined {
  const names = ambientProviders(settings).slice(0, 2)
  return names.length > 0
    ? `An API key was found but not used. To use it: ${selfCommand()} config set CCG_PROVIDERS ${names}`
    : undefined
}

/** The settings that can hold a provider's key, its own first. */
export const keyNames = (provider: ProviderName): KeyName[] =>
  [keySetting(provider), PROVIDERS[provider].sharedKey ?? []].flat()

export const keyOf = (settings: Settings, provider: ProviderName): string | undefined =>
  keyNames(provider)
    .map((name) => settings.get(name))
    .find(Boolean)

// A key for OpenAI is one provider, not two, although codex can use it.
const providersWithKey = (read: (name: KeyName) => unknown): ProviderName[] =>
  PROVIDER_NAMES.filter((name) => (name === 'codex' ? [keySetting(name)] : keyNames(name)).some(read))
