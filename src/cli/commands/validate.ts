import { checkProfile } from '../../agent/profiles/check.ts'
import { profileNamed, profilesInUse } from '../../agent/profiles/resolve.ts'
import { loadSettings } from '../../config/load.ts'
import { CcgError, EXIT, type ExitCode } from '../../errors.ts'
import { print, printJson } from '../../terminal/print.ts'
import { safe } from '../../terminal/safe.ts'
import type { Invocation } from '../command.ts'
import { doctorView } from '../views/doctor.ts'

export async function run({ args: [typed], flag }: Invocation): Promise<ExitCode> {
  if (typed && flag('all')) throw new CcgError('usage', 'Give a profile or --all, not both.')
  const user = { env: process.env, settings: await loadSettings() }
  const names = flag('all') ? profilesInUse(user) : [profileNamed(user, typed)]
  if (names.length === 0) throw new CcgError('usage', 'You have no profile with a key yet.', 'See: ccg agent --list')
  const results = await Promise.all(names.map(async (profile) => ({ profile, ...(await checkProfile(user, profile)) })))
  if (flag('json')) printJson(results)
  else print(...doctorView(results.map(({ profile, ...result }) => ({ check: `${safe(profile)} `, ...result }))))
  return results.some(({ status }) => status === 'fail') ? EXIT.blocked : EXIT.pass
}
