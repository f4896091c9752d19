// Ids retire within months and prices move: this is dated data, and each part of it has a setting that overrides it.
import type { Price, ProviderName } from '../config/settings/providers.ts'

export const CATALOGUE_DATE = '2027-01-02'

export const TIERS = ['cost', 'balanced', 'quality'] as const
export type Tier = (typeof TIERS)[number]

/** Stands for whichever model a self-hosted server has. */
export const SERVER_DEFAULT = 'default'

type Line = Record<Tier, string>
const line = (cost: string, balanced = cost, quality = balanced): Line => ({ cost, balanced, quality })
const gpt = line('gpt-6-luna', 'gpt-6.2-sol', 'gpt-6.2-astra')

/** Each provider's models by tier. A gateway has a second line, of another family. */
export const LINES: Record<ProviderName, Line[]> = {
  openai: [gpt],
  codex: [gpt],
  claude: [line('claude-haiku-5-5', 'claude-sonnet-5-6', 'claude-opus-5-6')],
  gemini: [line('gemini-3.5-flash-lite', 'gemini-4-hydrogen', 'gemini-4-carbon')],
  bailian: [
    line('qwen3.8-flash', 'qwen3.7-plus', 'qwen3.8-max'),
    line('deepseek-v4.1-flash', 'deepseek-v4.1-flash', 'deepseek-v4-pro'),
  ],
  deepseek: [line('deepseek-flash', 'deepseek-flash', 'deepseek-v4-pro')],
  kimi: [line('kimi-k2.7-code', 'kimi-k3.1-pro')],
  glm: [line('glm-5.3-flash', 'glm-5.3')],
  minimax: [line('MiniMax-M3')],
  mimo: [line('mimo-v2.6-flash', 'mimo-v2.6-pro')],
  openrouter: [
    line('openai/gpt-6-luna', 'openai/gpt-6.2-sol', 'openai/gpt-6.2-astra'),
    line('z-ai/glm-5.3-flash', 'z-ai/glm-5.3'),
  ],
  ollama: [line(SERVER_DEFAULT)],
  local: [line(SERVER_DEFAULT)],
}

/** For a command-line client that does not know its vendor's newest models. */
export const CLIENT_LINES: Partial<Record<ProviderName, Line[]>> = { gemini: [line('gemini-3.8-flash')] }

// The vendor's own price at its lowest length bracket, at peak hours.
const PRICES = new Map<string, [input: number, output: number]>([
  ['gpt-6-luna', [0.1, 0.5]],
  ['gpt-6.1-terra', [1, 5]],
  ['gpt-6.2-sol', [2, 10]],
  ['gpt-6.2-astra', [8, 40]],
  ['claude-haiku-5-5', [0.1, 0.5]],
  ['claude-sonnet-5-6', [2, 10]],
  ['claude-opus-5-6', [4, 20]],
  ['claude-fable-5-2', [8, 40]],
  ['gemini-3.5-flash-lite', [0.3, 2.5]],
  ['gemini-3.8-flash', [1.5, 7.5]],
  ['gemini-4-hydrogen', [1.5, 7.5]],
  ['gemini-4-carbon', [4, 20]],
  ['qwen3.8-flash', [0.15, 0.47]],
  ['qwen3.7-plus', [0.5, 3]],
  ['qwen3.8-max', [2, 6]],
  ['deepseek-flash', [0.3, 1.2]],
  ['deepseek-v4-pro', [1.32, 3.96]],
  ['kimi-k2.7-code', [0.95, 4]],
  ['kimi-k3', [3, 15]],
  ['kimi-k3.1-pro', [2, 10]],
  ['glm-5.3-flash', [0.15, 0.5]],
  ['glm-5.3', [1.4, 4.4]],
  ['minimax-m3', [0.3, 1.2]],
  ['mimo-v2.6-flash', [0.14, 0.28]],
])

// The first match wins: a distilled model such as deepseek-r1-distill-qwen is named after its teacher first.
const FAMILIES: Record<string, RegExp> = {
  claude: /claude|^(haiku|sonnet|opus)\b/,
  deepseek: /deepseek/,
  gpt: /gpt|codex|^o\d/,
  gemini: /gemini|gemma/,
  qwen: /qwen|qwq/,
  kimi: /kimi|moonshot/,
  glm: /glm/,
  minimax: /minimax/,
  mimo: /mimo/,
  llama: /llama/,
  mistral: /mistral|mixtral|codestral|devstral/,
}

const withoutPublisher = (id: string): string => id.slice(id.lastIndexOf('/') + 1).toLowerCase()

export function listedPrice(id: string): Price | undefined {
  const price = PRICES.get(withoutPublisher(id))
  return price && { input: price[0], output: price[1] }
}

/** Who trained a model, as far as its id tells. */
export const familyOf = (id: string): string | undefined =>
  Object.entries(FAMILIES).find(([, pattern]) => pattern.test(withoutPublisher(id)))?.[0]
