import { CcgError } from '../errors.ts'
import type { JobsConfig } from './jobs-shape.ts'
import { parseJsonFile, shapeError } from './json-file.ts'
import { parseValue } from './parse-value.ts'
import { validate } from './repo-config.validate.js'
import { isSettingName, type SettingName } from './table.ts'

export interface RepoConfig {
  policy: Map<SettingName, unknown>
  jobs: JobsConfig
}

interface Written {
  policy?: Record<SettingName, unknown>
  jobs?: JobsConfig
}

/** Reads a config file's text, comments and trailing commas included. An error names the file and the place. */
export function parseRepoConfig(text: string, file: string): RepoConfig {
  const { value: written = {}, placeOf } = parseJsonFile(text, file)
  if (!validate<Written>(written)) throw shapeError(validate.errors ?? [], placeOf, misplacedSetting)
  const policy = new Map<SettingName, unknown>()
  for (const [name, value] of Object.entries(written.policy ?? {}) as [SettingName, unknown][]) {
    policy.set(name, parseValue(name, value, placeOf(['policy', name])))
  }
  return { policy, jobs: written.jobs ?? {} }
}

function misplacedSetting(path: string[], key: string, place: string): CcgError | undefined {
  if (!isSettingName(key)) return undefined
  if (path.length === 0) return new CcgError('usage', `${place}: ${key} belongs inside "policy".`)
  if (path[0] !== 'policy') return undefined
  const hint = `Remove it there, and set it for yourself: ccg config set ${key} VALUE`
  return new CcgError('usage', `${place}: ${key} is a personal setting; a repository's files cannot set it.`, hint)
}
