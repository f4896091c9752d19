import type { Settings } from '../config/load.ts'
import { PROVIDER_NAMES } from '../config/settings/providers.ts'
import { ambientProviders, keyNames, keyOf, type ProviderName } from './choice.ts'
import { findProgram } from './clients/find.ts'
import { PROVIDERS } from './table.ts'

/** What on this machine would let us reach a provider: the name of its key, or its program. Nothing is run. */
export function accessTo(settings: Settings, env: NodeJS.ProcessEnv, provider: ProviderName): string | undefined {
  const { hasClient } = PROVIDERS[provider]
  const installed = (hasClient || provider === 'ollama') && findProgram(provider, env)
  return keyNames(provider).find((name) => settings.get(name)) ?? (installed ? `the ${provider} command` : undefined)
}

/** The providers that an undecided user could choose at once: those with a key first. */
export function detectProviders(settings: Settings, env: NodeJS.ProcessEnv): ProviderName[] {
  const installed = PROVIDER_NAMES.filter((name) => !keyOf(settings, name) && accessTo(settings, env, name))
  return [...ambientProviders(settings), ...installed]
}
