import { loadSettings } from '../../config/load.ts'
import { PROVIDER_NAMES } from '../../config/settings/providers.ts'
import { CcgError, EXIT, type ExitCode } from '../../errors.ts'
import { findRepo } from '../../git/repo.ts'
import { didYouMean } from '../../nearest.ts'
import { CATALOGUE_DATE, TIERS } from '../../providers/catalogue.ts'
import { isFree, type Model } from '../../providers/models.ts'
import { overviewOf, type ProviderOverview } from '../../providers/overview.ts'
import { selfCommand } from '../../self-command.ts'
import { bold, dim, green, yellow } from '../../terminal/colour.ts'
import { table, wrap } from '../../terminal/layout.ts'
import { print, printJson } from '../../terminal/print.ts'
import { safe } from '../../terminal/safe.ts'
import type { Invocation } from '../command.ts'

export async function run({ args: [wanted], flag }: Invocation): Promise<ExitCode> {
  const names = PROVIDER_NAMES.filter((name) => name === (wanted?.toLowerCase() ?? name))
  if (wanted !== undefined && names.length === 0) {
    const [hint = `The providers are ${PROVIDER_NAMES.join(', ')}.`] = didYouMean(wanted, PROVIDER_NAMES)
    throw new CcgError('usage', `Unknown provider "${wanted}".`, hint)
  }
  const settings = await loadSettings(findRepo())
  const providers = names.map((name) => overviewOf(settings, process.env, name)).sort((a, b) => rank(b) - rank(a))
  if (flag('json')) printJson({ asOf: CATALOGUE_DATE, providers })
  else print(...view(providers))
  return EXIT.pass
}

const rank = ({ chosen, access }: ProviderOverview): number => (chosen ? 2 : Number(access !== undefined))

function view(providers: ProviderOverview[]): string[] {
  // One table for all, so that the columns line up from provider to provider.
  const rows = table(providers.flatMap(({ models }) => models.map(modelRow)))
  return [
    ...providers.flatMap((provider) => [...heading(provider), ...rows.splice(0, provider.models.length)]),
    '',
    ...wrap(dim(`US dollars per million tokens, in / out, as of ${CATALOGUE_DATE}. Override: CCG_PRICES.`)),
    ...wrap(dim(`Choose: ${selfCommand()} config set CCG_PROVIDERS NAME[:MODEL][,NAME[:MODEL]]`)),
  ]
}

function heading({ name, chosen, access, recipient }: ProviderOverview): string[] {
  if (chosen) return wrap(`${bold(name)}  ${green('chosen')}: code goes to ${recipient}`, `${green('●')} `)
  return wrap(`${bold(name)}  ${access ? `${yellow('not chosen')}; found ${access}` : dim(recipient)}`, `${dim('○')} `)
}

const modelRow = ({ modes, ...model }: ProviderOverview['models'][number]): string[] => [
  `    ${safe(model.id)}`,
  priceText(model),
  dim(modes.length === TIERS.length ? 'every mode' : modes.join(', ')),
]

function priceText(model: Model): string {
  const { price, cli } = model
  if (!price) return 'price unknown'
  if (isFree(model)) return cli ? 'subscription' : 'free'
  return `${price.input.toFixed(2)} / ${price.output.toFixed(2)}`
}
