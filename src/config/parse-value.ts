import { CcgError } from '../errors.ts'
import { SETTINGS, type SettingName } from './table.ts'

/** A setting's value from what the user wrote at `where`. Blank means unset. */
export function parseValue(name: SettingName, written: unknown, where: string): unknown {
  const setting = SETTINGS.get(name)
  const text = String(written ?? '').trim()
  if (text === '' && !Array.isArray(written)) return undefined
  const value = setting?.type.parse(text)
  if (value !== undefined) return value
  const received = setting?.secret ? 'something else' : JSON.stringify(text)
  throw new CcgError('usage', `${name} in ${where}: expected ${setting?.type.expected}, got ${received}.`)
}
