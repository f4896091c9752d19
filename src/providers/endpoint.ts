import type { Settings } from '../config/load.ts'
import { isWebUrl, providerSetting } from '../config/settings/providers.ts'
import type { SettingName } from '../config/table.ts'
import { selfCommand } from '../self-command.ts'
import { isLoopback } from '../system.ts'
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

interface Destination {
  url?: URL
  /** The setting that named the URL. */
  setting?: SettingName
  custom: boolean
}

/** A provider's settings. Throws a `Failure` when they are not safe or not enough to send anything with. */
export function endpointOf(settings: Settings, name: ProviderName, cli: boolean): Endpoint {
  const provider = PROVIDERS[name]
  const { url, setting, custom } = destinationOf(settings, name)
  const key = keyOf(settings, name)
  const [keyName] = keyNames(name)
  const urlName = providerSetting(name, 'BASE_URL')
  if (!url) throw new Failure('setup', `${setting} is not an http:// or https:// URL`)
  if (url.username || url.password) {
    throw new Failure('setup', `its base URL holds a user name or password; put the key in ${keyName} instead`)
  }
  if (custom && setting && !isLoopback(url) && divertsStoredKey(settings, name, setting)) {
    const problem = `${setting} in the environment would send your stored key and code to ${url.host}`
    throw new Failure('setup', `${problem}. Say where they should go: ${selfCommand()} config set ${urlName} URL`)
  }
  if (!key && !cli && !provider.selfHosted)
    throw new Failure('setup', `no key. Store one: ${selfCommand()} config set ${keyName}`)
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
  const { url, setting, custom } = destinationOf(settings, name)
  if (!url) return `nobody (${setting} is not a URL)`
  if (isLoopback(url)) return `this machine (${url.host})`
  return custom ? `${url.host} (${setting})` : `${PROVIDERS[name].vendor} (${url.host})`
}

export function staysOnThisMachine(settings: Settings, name: ProviderName): boolean {
  const { url } = destinationOf(settings, name)
  return url !== undefined && isLoopback(url)
}

function destinationOf(settings: Settings, name: ProviderName): Destination {
  const { sharedUrls = [], baseUrl } = PROVIDERS[name]
  const setting = [providerSetting(name, 'BASE_URL'), ...sharedUrls].find((candidate) => settings.get(candidate))
  const written = (setting && settings.get(setting)) ?? baseUrl
  const url = isWebUrl(written) ? new URL(written) : undefined
  return { url, setting, custom: url?.origin !== new URL(baseUrl).origin }
}

// A variable exported for another tool is no consent. Ignoring it could bypass a company's gateway, so neither host is used.
function divertsStoredKey(settings: Settings, name: ProviderName, setting: SettingName): boolean {
  const deliberate =
    setting.startsWith('CCG_') ||
    settings.from('user', setting) === settings.get(setting) ||
    settings.source('CCG_PROVIDERS') === 'environment'
  return !deliberate && keyNames(name).some((key) => settings.from('user', key))
}
