import { parse as parseToml, TomlError } from 'smol-toml'
import type { Parse } from './problem.ts'

export const parse: Parse = (text) => {
  try {
    parseToml(text, { integersAsBigInt: 'asNeeded' })
    return undefined
  } catch (error) {
    if (!(error instanceof TomlError)) throw error
    // The later lines of the message quote the file.
    const reason = (error.message.split('\n')[0] ?? '').replace('Invalid TOML document: ', '')
    if (reason.includes('excessively nested')) throw new RangeError(reason)
    return { line: error.line, reason }
  }
}
