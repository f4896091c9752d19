import { parse } from 'dotenv'
import { CcgError } from '../errors.ts'
import { didYouMean } from '../nearest.ts'
import { refuseUtf16 } from './encoding.ts'
import { parseValue } from './parse-value.ts'
import { isSettingName, SETTINGS, type SettingName } from './table.ts'

/** Reads the user's `KEY=value` file. A line that would be ignored is an error, since it was meant to do something. */
export function parseUserConfig(text: string, file: string): Map<SettingName, unknown> {
  refuseUtf16(text, file)
  const values = new Map<SettingName, unknown>()
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    if (/^\s*(#|$)/.test(line)) continue
    const place = `${file}:${index + 1}`
    const [key, written] = entryOf(line) ?? []
    if (key === undefined) throw new CcgError('usage', `${place}: expected KEY=value.`)
    if (!isSettingName(key)) {
      throw new CcgError('usage', `${place}: unknown setting ${key}.`, ...didYouMean(key, [...SETTINGS.keys()]))
    }
    values.set(key, parseValue(key, written, place))
  }
  return values
}

/** The upper-cased key and the value on one line of that file. */
export function entryOf(line: string): [string, string] | undefined {
  const [entry] = Object.entries(parse(line))
  return entry && [entry[0].toUpperCase(), entry[1]]
}
