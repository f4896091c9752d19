import { statSync } from 'node:fs'
import { launch } from '../../agent/profiles/launch.ts'
import { allProfiles, resolveProfile, type User } from '../../agent/profiles/resolve.ts'
import { currentProfile, storePath } from '../../agent/profiles/store.ts'
import { loadSettings } from '../../config/load.ts'
import { isWebUrl } from '../../config/settings/providers.ts'
import { CcgError, EXIT, type ExitCode } from '../../errors.ts'
import { dim, green } from '../../terminal/colour.ts'
import { print, printJson, say } from '../../terminal/print.ts'
import { safe } from '../../terminal/safe.ts'
import { shellQuote } from '../../text.ts'
import type { Invocation } from '../command.ts'
import { warn } from '../report-error.ts'

export async function run({ args, flag }: Invocation): Promise<ExitCode> {
  const user = { env: process.env, settings: await loadSettings() }
  if (flag('import')) return importFrom(args, flag('move'), flag('json'))
  if (flag('move')) throw new CcgError('usage', '--move goes with --import.')
  if (flag('list') || flag('json')) return list(user, flag('json'))

  const [first = '--', ...rest] = args
  const named = first.startsWith('-') ? undefined : first
  const profile = resolveProfile(user, named)
  const store = storePath(user.env)
  if ((statSync(store, { throwIfNoEntry: false })?.mode ?? 0) & 0o044) {
    warn(`Other users can read your profiles. Run: chmod 600 ${shellQuote(store)}`)
  }
  if (process.stderr.isTTY) say(dim(safe(`ccg: profile ${profile.name} (${hostOf(profile.env.ANTHROPIC_BASE_URL)})`)))
  // Claude Code's own status, whatever it is.
  return (await launch(user, profile, named || first === '--' ? rest : args)) as ExitCode
}

async function importFrom(args: string[], move: boolean, json: boolean): Promise<ExitCode> {
  if (args.length > 1) throw new CcgError('usage', '--import takes one file, after the other options.')
  const changes = (await import('../../agent/profiles/import.ts')).importProfiles(process.env, args[0], move)
  if (json) printJson({ changes })
  else
    print(`Profiles in ${safe(storePath(process.env))}`, ...(await import('../views/changes.ts')).changeLines(changes))
  return EXIT.pass
}

async function list(user: User, json: boolean): Promise<ExitCode> {
  const profiles = [...allProfiles(user)].map(([name, { env }]) => ({
    name,
    current: name === currentProfile(user.env),
    host: hostOf(env?.ANTHROPIC_BASE_URL),
    model: env?.ANTHROPIC_MODEL,
  }))
  const rows = profiles.map(({ name, current, host, model = '' }) => [
    `${current ? green('●') : ' '} ${safe(name)}`,
    safe(host),
    dim(safe(model)),
  ])
  if (json) printJson(profiles)
  else print(...(await import('../../terminal/layout.ts')).table(rows))
  return EXIT.pass
}

// Never the whole URL, which may hold a token.
const hostOf = (url = 'https://api.anthropic.com'): string => (isWebUrl(url) ? new URL(url).host : 'set at launch')
