import { loadSettings, type Workspace } from '../config/load.ts'
import { ambientHint, isUndecided, type ProviderName } from '../providers/choice.ts'
import { selfCommand } from '../self-command.ts'
import { dim } from '../terminal/colour.ts'
import { say } from '../terminal/print.ts'

const [LATER, NEVER] = ['later', 'never']
const TERMS =
  'Models can review your commits and propose merges. They get the changed code, the code around it and your ' +
  'guidelines, with secrets masked. You pay for the calls. Found here:'

/**
 * Offers an undecided user the providers found on this machine, and returns the workspace with the answer in force.
 * Only a person's pick consents. With nobody to ask, or with `ask` off (as for `--yes`), an ambient key earns a hint.
 */
export async function offerProviders(workspace: Workspace, ask = true): Promise<Workspace> {
  const { repo, settings } = workspace
  if (!isUndecided(settings)) return workspace
  const answer = ask && process.stderr.isTTY && !repo.env.CI ? await askWhoMayReview(workspace) : undefined
  if (answer === undefined) {
    const hint = ambientHint(settings)
    if (hint) say(dim(hint))
  }
  if (answer === undefined || answer === LATER) return workspace

  const { setUserSetting } = await import('../config/write.ts')
  if (answer === NEVER) setUserSetting(repo.env, 'CCG_OFFER_PROVIDERS', 'off')
  else setUserSetting(repo.env, 'CCG_PROVIDERS', answer)
  say(dim(`Saved for all your repositories. To change it, see: ${selfCommand()} models`))
  return { repo, settings: await loadSettings(repo) }
}

async function askWhoMayReview({ repo, settings }: Workspace): Promise<string | undefined> {
  const { accessTo, detectProviders } = await import('../providers/detect.ts')
  const found = detectProviders(settings, repo.env)
  if (found.length === 0) return undefined
  const [{ recipientOf }, { choose }, { wrap }] = await Promise.all([
    import('../providers/endpoint.ts'),
    import('../terminal/ask.ts'),
    import('../terminal/layout.ts'),
  ])
  const describe = (name: ProviderName): string[] =>
    wrap(`code goes to ${recipientOf(settings, name)}, using ${accessTo(settings, repo.env, name)}`, `  ${name}: `)
  say('', ...wrap(TERMS), ...found.flatMap(describe))
  // The first line is what a stray Enter picks, so it sends nothing.
  const picks = [...pairsOf(found), ...found].map((names) => [names, `Send code to ${names.replace(',', ' and ')}`])
  const choices = { [NEVER]: 'No, keep to the built-in rules', ...Object.fromEntries(picks), [LATER]: 'Ask me later' }
  return choose('Let models review your code?', choices, LATER)
}

/** The best two of those found. Claude reviews only in quality mode, so it is paired last. */
function pairsOf(found: ProviderName[]): string[] {
  const ranked = found.toSorted((a, b) => Number(a === 'claude') - Number(b === 'claude'))
  return ranked.length > 1 ? [ranked.slice(0, 2).join()] : []
}
