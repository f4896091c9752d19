import { applyEdits, modify } from 'jsonc-parser'
import { CcgError } from '../errors.ts'
import { readText, throughLinks, writeAtomic } from '../files.ts'
import { userConfigPath } from './locations.ts'
import { parseValue } from './parse-value.ts'
import { parseRepoConfig } from './repo-config.ts'
import type { SettingName } from './table.ts'
import { entryOf } from './user-config.ts'

/** Stores a setting in the user's file, or removes it when `value` is undefined. Other lines stay as they are. */
export function setUserSetting(env: NodeJS.ProcessEnv, name: SettingName, value: string | undefined): void {
  const path = userConfigPath(env)
  const lines =
    readText(path)
      ?.trimEnd()
      .split(/\r\n?|\n/)
      .filter((line, index) => line || index > 0) ?? []
  const isOurs = (line: string): boolean => entryOf(line)?.[0] === name
  const at = lines.findIndex(isOurs)
  const kept = lines.filter((line) => !isOurs(line))
  if (value !== undefined) kept.splice(at < 0 ? kept.length : at, 0, lineFor(name, value.trim()))
  writeAtomic(throughLinks(path), kept.map((line) => `${line}\n`).join(''), 0o600)
}

/** Sets one value in a repository's config file, or removes it. Comments stay, and the result must be valid. */
export function editRepoConfig(path: string, key: (string | number)[], value: unknown): void {
  const before = readText(path) ?? '{}\n'
  const after = applyEdits(
    before,
    modify(before, key, value, { formattingOptions: { insertSpaces: true, tabSize: 2 } }),
  )
  parseRepoConfig(after, path)
  writeAtomic(path, after)
}

function lineFor(name: SettingName, value: string): string {
  parseValue(name, value, 'the command')
  const line = ['', "'", '"']
    .map((quote) => `${name}=${quote}${value}${quote}`)
    .find((text) => entryOf(text)?.[1] === value)
  if (!line || /[\r\n]/.test(value)) throw new CcgError('usage', `The value for ${name} cannot be stored on one line.`)
  return line
}
