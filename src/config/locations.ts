import { homedir } from 'node:os'
import { join } from 'node:path'

/** The team's policy and jobs; committed. */
export const REPO_CONFIG = '.ccg/config.json'

/** One person's overrides of the team's file; never committed. */
export const PERSONAL_CONFIG = '.ccg/config.local.json'

export const homeFolder = (env: NodeJS.ProcessEnv): string => env.HOME || homedir()

/** Where programs keep the user's settings. */
export const configHome = (env: NodeJS.ProcessEnv): string => env.XDG_CONFIG_HOME || join(homeFolder(env), '.config')

/** The user's own settings and keys. */
export const userConfigPath = (env: NodeJS.ProcessEnv): string => join(configHome(env), 'ccg', 'config')
