import type { Settings } from '../../config/load.ts'
import { SETTING_GROUPS, SETTINGS, type SettingName } from '../../config/table.ts'
import { bold, dim } from '../../terminal/colour.ts'
import { table } from '../../terminal/layout.ts'
import { safe } from '../../terminal/safe.ts'

/** A value as a person would write it. */
export const valueText = (value: unknown): string =>
  typeof value === 'boolean' ? (value ? 'on' : 'off') : String(value ?? '')

/** A setting's value, fit to be shown. */
export function shownValue(settings: Settings, name: SettingName): unknown {
  const value = settings.get(name)
  return value !== undefined && SETTINGS.get(name)?.secret ? '(hidden)' : value
}

/** Settings by group. The providers' many unset ones are left out unless `all`. */
export function settingsView(settings: Settings, all: boolean): string[] {
  return Object.entries(SETTING_GROUPS).flatMap(([heading, group], index) => {
    const names = (Object.keys(group) as SettingName[]).filter(
      (name) => all || heading !== 'Providers' || settings.source(name) !== 'default',
    )
    const rows = names.map((name) => {
      const source = settings.source(name)
      const value = safe(valueText(shownValue(settings, name)))
      return [`  ${name}`, source === 'default' ? dim(value || '-') : `${bold(value)} ${dim(`(${source})`)}`]
    })
    return [...(index > 0 ? [''] : []), bold(heading), ...table(rows)]
  })
}
