import type { ExitCode } from '../errors.ts'

export interface Option {
  about: string
  /** The placeholder for its value; a switch has none. */
  value?: string
  short?: string
  multiple?: true
}

export interface Invocation {
  args: string[]
  flag(name: string): boolean
  option(name: string): string | undefined
  /** Every value of an option marked `multiple`. */
  options(name: string): string[]
  /** The table that this command came from. */
  commands: Command[]
}

export interface Command {
  name: string
  summary: string
  /** The arguments as help shows them. `[X]` is optional and `X...` repeats; the count is enforced from this. */
  args?: string
  options?: Record<string, Option>
  /** Its own options come first; every word from the first other one on is an argument, whatever it looks like. */
  passesOn?: true
  /** Command lines, each with what it does. */
  examples: [line: string, effect: string][]
  /** Imported on use, so that each command loads only its own code. */
  load(): Promise<{ run(invocation: Invocation): ExitCode | Promise<ExitCode> }>
}

export const JSON_OPTION = { json: { about: 'Print the result as JSON' } }
