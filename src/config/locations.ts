import { homedir } from 'node:os'
import { join } from 'node:path'

/** The team's policy and jobs; committed. */
export const REPO_CONFIG = '.ccg/config.json'

/** One person's overrides of the team's file; never committed. */
export const PERSONAL_CONFIG = '.ccg/config.local.json'

/** The user's own settings and keys. */
export const userConfigPath = (env: NodeJS.ProcessEnv): string =>
  join(env.XDG_CONFIG_HOME || join(env.HOME || homedir(), '.config'), 'ccg', 'config')
