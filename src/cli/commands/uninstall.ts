import { EXIT, type ExitCode } from '../../errors.ts'
import { openRepo } from '../../git/repo.ts'
import { uninstall } from '../../install/install.ts'
import { bold, green } from '../../terminal/colour.ts'
import { print, printJson } from '../../terminal/print.ts'
import type { Invocation } from '../command.ts'
import { changedAnything, changeLines } from '../views/changes.ts'

export function run({ flag }: Invocation): ExitCode {
  const changes = uninstall(openRepo())
  const heading = changedAnything(changes) ? bold('Uninstalled') : 'Not installed here; nothing changed.'
  if (flag('json')) printJson({ changes })
  else print(`${green('✔')} ${heading}`, ...changeLines(changes))
  return EXIT.pass
}
