import { parse as parseToml, TomlError } from 'smol-toml'
import { hasTooManyParts } from '../../../syntax/parts.ts'
import { TooIntricate } from '../../../text.ts'
import type { Parse } from './problem.ts'

export const parse: Parse = (text) => {
  if (hasTooManyParts(text)) throw new TooIntricate('too many parts to fit in memory')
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
