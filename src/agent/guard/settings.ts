import { loadSettings, loosenedSettings } from '../../config/load.ts'
import { isSettingName, SETTINGS, type SettingName } from '../../config/table.ts'
import type { Repo } from '../../git/repo.ts'

// They weaken the guard, yet have no order of strictness, because no committed file can hold them.
const PERSONAL: SettingName[] = ['CCG_COMMIT_FORCE', 'CCG_JOBS', 'CCG_SKIP', 'CCG_JOBS_TRUST', 'CCG_DEADLINE']

/** Why giving a setting this value may weaken the guard. Blank unsets it; undefined is a value that we cannot see. */
export async function weakening(repo: Repo, typed: string, text: string | undefined): Promise<string | undefined> {
  const name = [typed.toUpperCase(), `CCG_${typed.toUpperCase()}`].find(isSettingName)
  const setting = name && SETTINGS.get(name)
  if (!name || !setting) return undefined
  const ordered = setting.loosens !== undefined
  if (!ordered && !setting.policy && !PERSONAL.includes(name)) return undefined

  const why = `that value of ${name} weakens the guard, which only the user may do`
  const value = text === '' ? setting.default : setting.type.parse(text?.trim() ?? '')
  if (text === undefined || (text !== '' && value === undefined)) return why
  const now = (await loadSettings(repo).catch(() => undefined))?.get(name) ?? setting.default
  const weaker = ordered
    ? loosenedSettings(new Map([[name, now]]), new Map([[name, value]])).includes(name)
    : String(value) !== String(now) && !(PERSONAL.includes(name) && value === setting.default)
  return weaker ? why : undefined
}
