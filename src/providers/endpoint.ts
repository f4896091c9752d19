import type { Settings } from '../config/load.ts'
import { providerSetting } from '../config/settings/providers.ts'
import { keyNames, keyOf, type ProviderName } from './choice.ts'
import { Failure } from './failure.ts'
import { PROVIDERS, type Provider } from './table.ts'

/** Where and how one provider is reached. */
export interface Endpoint {
  name: ProviderName
  provider: Provider
  url: URL
  /** Whether the user pointed it away from the default. */
  custom: boolean
  key?: string
  timeoutMs: number
  retries: number
  temperature?: number
  maxTokens: number
}

export const isLoopback = ({ hostname }: URL): boolean =>
  /^(localhost|127(\.\d+){3}|\[::1\]|0\.0\.0\.0)$/.test(hostname)

/** A provider's settings. Throws a `Failure` when they are not safe or not enough to send anything with. */
export function endpointOf(settings: Settings, name: ProviderName, cli: boolean): Endpoint {
  const provider = PROVIDERS[name]
  const url = baseUrlOf(settings, name)
  const key = keyOf(settings, name)
  const [keyName] = keyNames(name)
  const urlName = providerSetting(name, 'BASE_URL')
  const custom = url.origin !== new URL(provider.baseUrl).origin
  if (url.username || url.password) {
    throw new Failure('setup', `its base URL holds a user name or password; put the key in ${keyName} instead`)
  }
  if (custom && divertsStoredKey(settings, name, url)) {
    const problem = `${provider.sharedUrl} in the environment would send your stored key and code to ${url.host}`
    throw new Failure('setup', `${problem}. Say where they should go: ccg config set ${urlName} URL`)
  }
  if (!key && !cli && !provider.selfHosted) throw new Failure('setup', `no key. Store one: ccg config set ${keyName}`)
  if (key && /[^\x20-\x7e]/.test(key)) throw new Failure('setup', `${keyName} holds a character that no key has`)
  return {
    name,
    provider,
    url,
    custom,
    key,
    timeoutMs: Math.round(settings.get(providerSetting(name, 'TIMEOUT')) * 1000),
    retries: settings.get(providerSetting(name, 'RETRIES')),
    temperature: settings.get(providerSetting(name, 'TEMP')),
    maxTokens: settings.get(providerSetting(name, 'MAX_TOKENS')),
  }
}

/** Who gets the code that is sent to a provider, in words for the user. */
export function recipientOf(settings: Settings, name: ProviderName): string {
  const { vendor, baseUrl } = PROVIDERS[name]
  const url = baseUrlOf(settings, name)
  if (isLoopback(url)) return `this machine (${url.host})`
  return url.origin === new URL(baseUrl).origin ? `${vendor} (${url.host})` : url.host
}

function baseUrlOf(settings: Settings, name: ProviderName): URL {
  const { sharedUrl, baseUrl } = PROVIDERS[name]
  return new URL(settings.get(providerSetting(name, 'BASE_URL')) ?? (sharedUrl && settings.get(sharedUrl)) ?? baseUrl)
}

// A variable exported for another tool is no consent. Ignoring it could bypass a company's gateway, so neither host is used.
function divertsStoredKey(settings: Settings, name: ProviderName, url: URL): boolean {
  const { sharedUrl } = PROVIDERS[name]
  if (!sharedUrl || settings.get(providerSetting(name, 'BASE_URL')) || isLoopback(url)) return false
  const deliberate =
    settings.from('user', sharedUrl) === settings.get(sharedUrl) || settings.source('CCG_PROVIDERS') === 'environment'
  return !deliberate && keyNames(name).some((key) => settings.from('user', key))
}
