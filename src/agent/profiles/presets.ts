// Vendors that serve Anthropic's protocol beside their own. Their key, host and models are those of the provider.
import type { Settings } from '../../config/load.ts'
import { keySetting, providerSetting } from '../../config/settings/providers.ts'
import { modelsOf, type Tier } from '../../providers/models.ts'
import { PROVIDERS } from '../../providers/table.ts'
import type { AgentSettings } from '../settings-file.ts'

/** The path that replaces the one of the vendor's own protocol. */
const PATHS = { glm: '/api/anthropic', kimi: '/anthropic', minimax: '/anthropic', deepseek: '/anthropic' }
const OWN_PATH = /(\/api(\/coding)?\/paas\/v4|\/v1)?\/*$/

export type PresetName = keyof typeof PATHS

export const PRESET_NAMES = Object.keys(PATHS) as PresetName[]

export function presetFor(settings: Settings, provider: PresetName): AgentSettings {
  const base = settings.get(providerSetting(provider, 'BASE_URL')) ?? PROVIDERS[provider].baseUrl
  const model = (tier: Tier): string => modelsOf(settings, { provider }, tier)[0]?.id ?? ''
  return {
    env: {
      ANTHROPIC_BASE_URL: base.replace(OWN_PATH, PATHS[provider]),
      ANTHROPIC_AUTH_TOKEN: `\${${keySetting(provider)}}`,
      ANTHROPIC_MODEL: model('balanced'),
      ANTHROPIC_DEFAULT_OPUS_MODEL: model('quality'),
      ANTHROPIC_DEFAULT_SONNET_MODEL: model('balanced'),
      ANTHROPIC_DEFAULT_HAIKU_MODEL: model('cost'),
    },
  }
}
