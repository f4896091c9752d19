import type { Settings } from '../config/load.ts'
import { TIERS, type Tier } from './catalogue.ts'
import { allChoices, type ProviderName } from './choice.ts'
import { accessTo } from './detect.ts'
import { recipientOf } from './endpoint.ts'
import { everyModelOf, type Model, modelsOf } from './models.ts'

export interface ProviderOverview {
  name: ProviderName
  /** Whether it may receive code. */
  chosen: boolean
  /** The key or program that was found for it. */
  access?: string
  recipient: string
  models: (Model & { modes: Tier[] })[]
}

/** A provider as this user's settings make it. */
export function overviewOf(settings: Settings, env: NodeJS.ProcessEnv, name: ProviderName): ProviderOverview {
  const chosen = allChoices(settings).filter(({ provider }) => provider === name)
  const access = accessTo(settings, env, name)
  // With neither key nor client, the vendor's list prices say more than a subscription's zero.
  const choices = chosen.length > 0 ? chosen : [{ provider: name, cli: access ? undefined : false }]
  const models = choices.flatMap((choice) =>
    everyModelOf(settings, choice).map((model) => ({
      ...model,
      modes: TIERS.filter((tier) => modelsOf(settings, choice, tier).some(({ id }) => id === model.id)),
    })),
  )
  return { name, chosen: chosen.length > 0, access, recipient: recipientOf(settings, name), models }
}
