import { uniqueBy } from '../collections.ts'
import type { Settings } from '../config/load.ts'
import { type Price, parsePrice, providerSetting } from '../config/settings/providers.ts'
import type { Tokens } from '../records/model-call.ts'
import { CLIENT_LINES, familyOf, LINES, listedPrice, TIERS, type Tier } from './catalogue.ts'
import { type Choice, keyOf, type ProviderName } from './choice.ts'
import { staysOnThisMachine } from './endpoint.ts'
import { PROVIDERS } from './table.ts'

export type { Tier }

export interface Model {
  provider: ProviderName
  id: string
  /** Who trained it, whichever gateway serves it: gpt, claude, gemini, qwen, deepseek... */
  family: string
  /** Absent when unknown. Zero on a subscription or the user's own server. */
  price?: Price
  /** Reached through the vendor's command-line client. */
  cli: boolean
}

const FREE: Price = { input: 0, output: 0 }

/** The models that a choice offers at a tier, the preferred one first. A gateway offers two families. */
export function modelsOf(settings: Settings, choice: Choice, tier: Tier): Model[] {
  const { provider } = choice
  const { hasClient, selfHosted } = PROVIDERS[provider]
  const hasKey = keyOf(settings, provider) !== undefined
  const cli = choice.cli ?? (hasClient === true && !hasKey)
  // `local` with a key and a remote URL may well be a paid service.
  const free = hasKey ? selfHosted && staysOnThisMachine(settings, provider) : selfHosted || cli
  const lines = (cli && CLIENT_LINES[provider]) || LINES[provider]
  const named = choice.model ?? settings.get(providerSetting(provider, 'MODEL'))
  const ownPrices = new Map(
    settings
      .get('CCG_PRICES')
      ?.map(parsePrice)
      .filter((entry) => entry !== undefined),
  )
  const vendorFamily = lines.length === 1 ? familyOf(lines[0]?.cost ?? '') : undefined
  return (named ? [named] : lines.map((line) => line[tier])).map((id) => ({
    provider,
    id,
    family: familyOf(id) ?? vendorFamily ?? id,
    price: ownPrices.get(id) ?? (free ? FREE : listedPrice(id)),
    cli,
  }))
}

/** The distinct models of a choice over all tiers. */
export function everyModelOf(settings: Settings, choice: Choice): Model[] {
  const models = TIERS.flatMap((tier) => modelsOf(settings, choice, tier))
  return uniqueBy(models, ({ id }) => id)
}

/** `provider:id`, as CCG_PROVIDERS takes it. */
export const modelName = (model: Model): string => `${model.provider}:${model.id}`

/** US dollars, or undefined when tokens were used at an unknown price. */
export function costOf({ price }: Model, tokens: Tokens): number | undefined {
  if (tokens.input + tokens.output === 0) return 0
  return price && costAt(price, tokens)
}

export const costAt = (price: Price, { input, output }: Tokens): number =>
  (input * price.input + output * price.output) / 1e6

export const isFree = ({ price }: Model): boolean => price?.input === 0 && price.output === 0

/** "$1.25", and "$0.0031" for what would round to nothing. */
export const dollars = (amount: number): string => `$${amount.toFixed(amount > 0 && amount < 0.1 ? 4 : 2)}`
