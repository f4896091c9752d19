import type { Settings } from '../config/load.ts'
import type { Repo } from '../git/repo.ts'
import type { AgentName } from '../records/agent.ts'

/** One thing that install or uninstall did. A note is something it left alone, with the reason. */
export interface Change {
  action: 'added' | 'updated' | 'removed' | 'kept' | 'note'
  what: string
}

export interface InstallOptions {
  /** Touch no tracked file. */
  local: boolean
  /** Absent when they do not parse, which must not keep the guard from being installed. */
  settings?: Settings
  /** The coding agents to hook into. */
  agents?: AgentName[]
}

/** A part of the installation. Both directions do only what is left to do, so a run mends one that was killed. */
export interface Step {
  install?(repo: Repo, options: InstallOptions): Change[]
  uninstall(repo: Repo): Change[]
}

/** The change as a list, empty unless it `happened`. */
export const changeIf = (happened: boolean, action: Change['action'], what: string): Change[] =>
  happened ? [{ action, what }] : []
