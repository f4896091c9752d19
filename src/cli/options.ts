// Options that several commands read alike.
import { integer, type SettingType } from '../config/setting.ts'
import { CcgError } from '../errors.ts'
import type { Scope } from '../git/comparison.ts'
import { didYouMean } from '../nearest.ts'
import type { Invocation } from './command.ts'

/** An option's value as `type` reads it; undefined when it was not given. */
export function optionAs<Value>({ option }: Invocation, name: string, type: SettingType<Value>): Value | undefined {
  const typed = option(name)
  if (typed === undefined) return undefined
  const value = type.parse(typed)
  if (value === undefined) throw new CcgError('usage', `--${name}: expected ${type.expected}, got "${typed}".`)
  return value
}

export const limitOf = (invocation: Invocation): number => optionAs(invocation, 'limit', integer(1, 1_000_000)) ?? 20

export const scopeOf = ({ flag, option }: Invocation): Scope => ({
  staged: flag('staged'),
  worktree: flag('worktree'),
  base: option('base'),
})

/** The commit message, from an argument or from `--message`. */
export function messageFrom({ option }: Invocation, argument: string | undefined): string | undefined {
  if (argument !== undefined && option('message') !== undefined) throw new CcgError('usage', 'Give the message once.')
  return argument ?? option('message')
}

/** The one of `names` that `--format` or `--json` asks for. */
export function formatOf({ flag, option }: Invocation, names: string[], usual = 'text'): string {
  const format = formatNamed(option('format') ?? (flag('json') ? 'json' : usual), names)
  if (flag('json') && format !== 'json') throw new CcgError('usage', 'Choose one of --json and --format.')
  return format
}

export function formatNamed(typed: string, names: string[]): string {
  if (names.includes(typed.toLowerCase())) return typed.toLowerCase()
  throw new CcgError('usage', `Unknown format "${typed}".`, ...didYouMean(typed, names), `Formats: ${names.join(', ')}`)
}
