import { EXIT, type ExitCode } from '../../errors.ts'
import { openRepo } from '../../git/repo.ts'
import { install } from '../../install/install.ts'
import { print } from '../../terminal/print.ts'

export function run(): ExitCode {
  install(openRepo())
  print('Installed the hooks and the merge driver.')
  return EXIT.pass
}
