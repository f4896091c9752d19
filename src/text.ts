import { createRequire } from 'node:module'
import { codeOf } from './errors.ts'

// Loading it takes 4 ms, and most processes hash nothing.
const crypto = (): typeof import('node:crypto') => createRequire(import.meta.filename)('node:crypto')

/** "12,345". `toLocaleString` would load ICU, at 10 ms a process. */
export const grouped = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',')

/** "1 file", "3 files". */
export const plural = (count: number, one: string, many = `${one}s`): string =>
  `${grouped(count)} ${count === 1 ? one : many}`

/** A hex SHA-256 of the parts, cut to `length`. */
export const digest = (parts: unknown[], length = 64): string =>
  crypto().createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, length)

/** One word for a POSIX shell, whatever the text holds. */
export const shellQuote = (text: string): string =>
  /^[\w@%+:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`

/** The first `longest` characters, and an ellipsis if there were more. */
export const abridge = (text: string, longest: number): string =>
  text.length > longest ? `${text.slice(0, longest)}…` : text

/** "a, b and 3 more". */
export const nameFirst = (names: string[], most: number): string =>
  names.slice(0, most).join(', ') + (names.length > most ? ` and ${names.length - most} more` : '')

/** The first `most` rows of a list, and one that counts the rest. */
export const firstRows = (rows: string[], most: number, bullet = ''): string[] =>
  rows.length > most ? [...rows.slice(0, most), `${bullet}and ${rows.length - most} more`] : rows

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')

/** The text of a JSON file that people read. */
export const asJsonFile = (value: unknown): string => `${JSON.stringify(value, undefined, 2)}\n`

/** A text was too much for the code that reads it. The message says why, as in "nested too deeply". */
export class TooIntricate extends Error {}

const SHORT_TEXT = 20_000
// One for all work: a context is slow to make, and to collect with all that the work held.
let watched: { work?: () => unknown } | undefined

/**
 * Runs work on someone else's text, whose shape can make a pattern backtrack for hours or a parser overflow the stack.
 * Only V8 can stop a pattern, and its watchdog is a thread, which a short text is not worth.
 */
export function withinTime<Result>(text: string, work: () => Result, timeout = 5000): Result {
  try {
    if (text.length < SHORT_TEXT) return work()
    const vm: typeof import('node:vm') = createRequire(import.meta.filename)('node:vm')
    watched ??= vm.createContext()
    watched.work = work
    return vm.runInContext('work()', watched, { timeout })
  } catch (error) {
    if (codeOf(error) === 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw new TooIntricate('too slow to parse')
    if (error instanceof RangeError) throw new TooIntricate('nested too deeply')
    throw error
  } finally {
    if (watched) watched.work = undefined
  }
}
