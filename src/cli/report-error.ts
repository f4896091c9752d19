import { CcgError, codeOf, EXIT, type ExitCode, messageOf } from '../errors.ts'
import { red, yellow } from '../terminal/colour.ts'
import { say } from '../terminal/print.ts'
import { safeLines } from '../terminal/safe.ts'
import { asTyped } from './as-typed.ts'
import { hint } from './views/hint.ts'

/** Prints a failure and returns its exit code. Only our own bugs get a stack trace. */
export function reportError(error: unknown): ExitCode {
  // A reader that went away, as in `ccg export | head`, needs no telling.
  if (codeOf(error) === 'EPIPE') return EXIT.failed
  const expected = error instanceof CcgError
  const bug = !expected && !codeOf(error) && error instanceof Error
  say(`${red('ccg:')} ${safeLines(bug ? String(error.stack) : messageOf(error))}`)
  if (!expected) return EXIT.failed
  say(...error.hints.map((text) => hint(safeLines(text))))
  return EXIT[error.kind]
}

export const warn = (...messages: string[]): void =>
  say(...messages.map((message) => `${yellow('ccg: warning:')} ${safeLines(asTyped(message))}`))
