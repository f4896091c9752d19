import { CcgError, EXIT, type ExitCode } from '../../errors.ts'
import { print } from '../../terminal/print.ts'
import type { Invocation } from '../command.ts'
import { COMPLETIONS } from '../completions.ts'

export function run({ args: [shell], commands }: Invocation): ExitCode {
  const script = Object.entries(COMPLETIONS).find(([name]) => name === shell)?.[1]
  if (!script) throw new CcgError('usage', `Expected one of ${Object.keys(COMPLETIONS).join(', ')}, got "${shell}".`)
  print(...script(commands))
  return EXIT.pass
}
