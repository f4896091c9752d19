import { dirname, join } from 'node:path'
import { homeFolder, userConfigPath } from '../../config/locations.ts'
import { readText, writeAtomic } from '../../files.ts'
import { type AgentSettings, parseChecked } from '../settings-file.ts'
import { validate } from './store.validate.js'

/** profiles.json. A profile, like the base, is a piece of Claude Code's own settings. */
export interface Store {
  /** The base, under every profile. */
  settings?: AgentSettings
  /** Given to Claude Code before the user's own arguments. */
  args?: string[]
  profiles?: Record<string, AgentSettings>
}

type Env = NodeJS.ProcessEnv

export const PRIVATE = 0o600

/** A file beside the user's own settings. */
const userFile = (env: Env, ...path: string[]): string => join(dirname(userConfigPath(env)), ...path)

export const claudeFolder = (env: Env): string => env.CLAUDE_CONFIG_DIR || join(homeFolder(env), '.claude')
export const storePath = (env: Env): string => userFile(env, 'profiles.json')

export const parseStore = (text: string, file: string): Store => parseChecked(text, file, validate)
export const readStore = (env: Env): Store => parseStore(readText(storePath(env)) ?? '', storePath(env))

// Kept apart, so that a launch never rewrites the file that the user edits.
export const currentProfile = (env: Env): string | undefined => readText(userFile(env, 'profile'))?.trim() || undefined
export const rememberProfile = (env: Env, name: string): void => writeAtomic(userFile(env, 'profile'), `${name}\n`)
