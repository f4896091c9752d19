import { patch, unpatch } from '../../agent/profiles/patch.ts'
import { currentProfile } from '../../agent/profiles/store.ts'
import { CcgError, EXIT, type ExitCode } from '../../errors.ts'
import { green } from '../../terminal/colour.ts'
import { print, printJson } from '../../terminal/print.ts'
import { safe } from '../../terminal/safe.ts'
import type { Invocation } from '../command.ts'
import { changeLines } from '../views/changes.ts'

export function run({ flag }: Invocation): ExitCode {
  const profile = currentProfile(process.env)
  if (!profile && !flag('reset')) {
    throw new CcgError('usage', 'No profile is remembered yet.', 'Start one first: ccg agent PROFILE')
  }
  const changes = flag('reset') ? unpatch(process.env) : patch(process.env)
  const heading = flag('reset') ? 'claude is plain Claude Code' : `claude starts on your last profile, now ${profile}`
  if (flag('json')) printJson({ changes })
  else print(`${green('✔')} ${safe(heading)}`, ...changeLines(changes))
  return EXIT.pass
}
