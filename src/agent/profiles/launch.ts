import { constants } from 'node:os'
import { join } from 'node:path'
import { isatty } from 'node:tty'
import { execa } from 'execa'
import { CcgError } from '../../errors.ts'
import { scratchFolder, writeAtomic } from '../../files.ts'
import { keyNames } from '../../providers/choice.ts'
import { findProgram } from '../../providers/clients/find.ts'
import { PROVIDERS } from '../../providers/table.ts'
import type { Profile, User } from './resolve.ts'
import { PRIVATE, rememberProfile } from './store.ts'

/** Runs Claude Code on the terminal until it ends, and returns its exit status. Tokens travel in the environment. */
export async function launch(user: User, profile: Profile, args: string[]): Promise<number> {
  const program = findProgram('claude', user.env)
  if (!program) throw new CcgError('failed', 'There is no claude command on PATH.', 'Install Claude Code first.')
  rememberProfile(user.env, profile.name)
  const child = execa(program, [...settingsArguments(profile), ...profile.args, ...args], {
    // If that program is the shim of `ccg patch`, it now steps aside.
    env: { ...profile.env, ...reviewRoute(user, profile), CCG_PLAIN_CLAUDE: '1' },
    extendEnv: false,
    stdio: 'inherit',
    reject: false,
    cleanup: false,
  })
  // The terminal sends Ctrl-C to both of us; a signal from elsewhere reaches only this process.
  for (const signal of ['SIGINT', 'SIGQUIT']) process.on(signal, () => isatty(0) || child.kill('SIGINT'))
  for (const signal of ['SIGTERM', 'SIGHUP'] as const) process.on(signal, () => child.kill(signal))
  const { exitCode, signal, code } = await child
  if (exitCode !== undefined) return exitCode
  if (signal) return 128 + constants.signals[signal]
  throw new CcgError('failed', `${program} could not start (${code}).`)
}

function settingsArguments({ settings }: Profile): string[] {
  if (Object.keys(settings).length === 0) return []
  const file = join(scratchFolder(), 'settings.json')
  writeAtomic(file, JSON.stringify(settings), PRIVATE)
  return ['--settings', file]
}

// A review in this session would take the profile's ANTHROPIC_BASE_URL for the place to send a stored Anthropic key.
function reviewRoute({ settings }: User, { env }: Profile): NodeJS.ProcessEnv {
  if (env.ANTHROPIC_API_KEY || !keyNames('claude').some((key) => settings.from('user', key))) return {}
  const url = settings.get('CCG_CLAUDE_BASE_URL') ?? settings.from('user', 'ANTHROPIC_BASE_URL')
  return { CCG_CLAUDE_BASE_URL: url ?? PROVIDERS.claude.baseUrl }
}
