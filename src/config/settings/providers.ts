import { integer, list, number, type Setting, type SettingGroup, type SettingType, text, toggle } from '../setting.ts'

export const PROVIDER_NAMES = [
  'openai',
  'codex',
  'claude',
  'gemini',
  'bailian',
  'deepseek',
  'kimi',
  'glm',
  'minimax',
  'mimo',
  'openrouter',
  'ollama',
  'local',
] as const

export type ProviderName = (typeof PROVIDER_NAMES)[number]

/** A provider as the user named it: `name`, `name:model` or `name-cli`. */
export interface Choice {
  provider: ProviderName
  model?: string
  /** Use the vendor's command-line client even when there is a key. */
  cli?: boolean
}

/** US dollars per million tokens. */
export interface Price {
  input: number
  output: number
}

// The id becomes an argument of a command-line client, so it may not look like an option.
const MODEL_ID = /^[^\s,-][^\s,]*$/
const CHOICE_FORM = `name or name:model, from ${PROVIDER_NAMES.join(', ')}, codex-cli, claude-cli, gemini-cli`

/** Reads one entry of CCG_PROVIDERS. */
export function parseChoice(written: string): Choice | undefined {
  const [, name = '', model] = /^([^:\s]+)\s*(?::\s*(.*))?$/.exec(written) ?? []
  const client = /^(codex|claude|gemini)-cli$/.exec(name.toLowerCase())?.[1]
  const provider = PROVIDER_NAMES.find((known) => known === (client ?? name.toLowerCase()))
  if (!provider || (model !== undefined && !MODEL_ID.test(model))) return undefined
  return { provider, ...(model && { model }), ...(client && { cli: true }) }
}

/** Reads one entry of CCG_PRICES. */
export function parsePrice(written: string): [model: string, price: Price] | undefined {
  const [, model, input, output] = /^(\S+?)\s*=\s*(\d*\.?\d+)\s*\/\s*(\d*\.?\d+)$/.exec(written) ?? []
  return model ? [model, { input: Number(input), output: Number(output) }] : undefined
}

export const isWebUrl = (written: string): boolean => /^https?:\/\//i.test(written) && URL.canParse(written)

const restricted = <T>(base: SettingType<T>, expected: string, valid: (value: T) => unknown): SettingType<T> => ({
  ...base,
  expected,
  parse(written) {
    const value = base.parse(written)
    return value !== undefined && valid(value) ? value : undefined
  },
})

export const url = restricted(text, 'an http:// or https:// URL', isWebUrl)
const modelId = restricted(text, 'a model id', (value) => MODEL_ID.test(value))
const key = (about: string): Setting<string> => ({ about, type: text, secret: true })
// Checked only on use: a value exported for another tool must not stop the commits of someone who chose no provider.
const sharedUrl = (about: string): Setting<string> => ({ about, type: text, policy: true })

const tuning = (name: ProviderName) =>
  ({
    BASE_URL: { about: `Where requests for ${name} go.`, type: url, policy: true },
    MODEL: { about: `The ${name} model, in every mode.`, type: modelId, policy: true },
    TIMEOUT: { about: `Seconds that ${name} may take over one request.`, type: number(0.1, 3600), default: 150 },
    RETRIES: { about: `Further tries after a passing failure of ${name}.`, type: integer(0, 10), default: 3 },
    TEMP: { about: `The temperature for ${name}. Many current models reject one.`, type: number(0, 2) },
    MAX_TOKENS: { about: `The longest ${name} reply, reasoning included.`, type: integer(1, 1e6), default: 16384 },
  }) satisfies SettingGroup

type Tuning = ReturnType<typeof tuning>
type PerProvider = { [Name in ProviderName as `${Uppercase<Name>}_API_KEY`]: Setting<string> } & {
  [Field in keyof Tuning as `CCG_${Uppercase<ProviderName>}_${Field}`]: Tuning[Field]
}

/** The name of one provider's setting, such as CCG_KIMI_TIMEOUT. */
export const providerSetting = <Field extends keyof Tuning>(provider: ProviderName, field: Field) =>
  `CCG_${provider.toUpperCase() as Uppercase<ProviderName>}_${field}` as const

/** The name of one provider's own key, such as KIMI_API_KEY. */
export const keySetting = (provider: ProviderName) =>
  `${provider.toUpperCase() as Uppercase<ProviderName>}_API_KEY` as const

const perProvider = Object.fromEntries(
  PROVIDER_NAMES.flatMap((name) => [
    [keySetting(name), key(`The key for ${name}.`)],
    ...Object.entries(tuning(name)).map(([field, setting]) => [providerSetting(name, field as keyof Tuning), setting]),
  ]),
) as PerProvider

export const providers = {
  CCG_PROVIDERS: {
    about: 'Who may receive code: one or two of `name` or `name:model`, or `none`. Unset: those whose key you stored.',
    type: restricted(
      list,
      `none, or at most two of ${CHOICE_FORM}`,
      (names) => names.join().toLowerCase() === 'none' || (names.length <= 2 && names.every(parseChoice)),
    ),
    policy: true,
  },
  CCG_SYNTH_PROVIDER: {
    about: 'The provider that weighs what the reviewers found, as `name` or `name:model`. It may receive code too.',
    type: restricted(text, CHOICE_FORM, parseChoice),
    policy: true,
  },
  CCG_OFFER_PROVIDERS: {
    about: 'Offer the providers found on this machine while none is chosen.',
    type: toggle,
    default: true,
  },
  CCG_DEADLINE: {
    about: 'Seconds that all the model calls of one review, or of one conflicted file, may take, retries included.',
    type: number(0.1, 7200),
    default: 240,
  },
  CCG_DAILY_BUDGET: {
    about: "US dollars a day for this repository's model calls. Once it is spent, the rules carry on alone.",
    type: number(0, 1e6),
    default: 5,
  },
  CCG_PRICES: {
    about: 'Prices that replace the built-in ones, as `model=input/output` in US dollars per million tokens.',
    type: restricted(list, 'a list such as my-model=0.5/2', (prices) => prices.every(parsePrice)),
  },
  ...perProvider,
  ANTHROPIC_API_KEY: key('Another name for CLAUDE_API_KEY.'),
  DASHSCOPE_API_KEY: key('Another name for BAILIAN_API_KEY.'),
  OPENAI_BASE_URL: sharedUrl('Used for openai and codex when their own base URL is unset.'),
  ANTHROPIC_BASE_URL: sharedUrl('Used when CCG_CLAUDE_BASE_URL is unset.'),
  GEMINI_BASE_URL: sharedUrl('Used when CCG_GEMINI_BASE_URL is unset.'),
  GOOGLE_GEMINI_BASE_URL: sharedUrl('Another name for GEMINI_BASE_URL.'),
} satisfies SettingGroup
