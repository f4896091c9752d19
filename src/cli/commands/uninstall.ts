import { EXIT, type ExitCode } from '../../errors.ts'
import { uninstall } from '../../install/install.ts'
import { bold, green } from '../../terminal/colour.ts'
import { print, printJson } from '../../terminal/print.ts'
import type { Invocation } from '../command.ts'
import { changedAnything, changeLines } from '../views/changes.ts'
import { openRecovered } from '../workspace.ts'

export async function run({ flag }: Invocation): Promise<ExitCode> {
  const changes = uninstall(await openRecovered())
  const heading = changedAnything(changes) ? bold('Uninstalled') : 'Not installed here; nothing changed.'
  if (flag('json')) printJson({ changes })
  else print(`${green('✔')} ${heading}`, ...changeLines(changes))
  return EXIT.pass
}
