import { existsSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { listFolder, readJson, writeAtomic } from '../../files.ts'
import type { Repo } from '../../git/repo.ts'
import { sharedState } from '../../git/state-paths.ts'

/** One agent session's state. Each key is a file, so hooks that run side by side never undo each other. */
export interface Session {
  id: string
  /** Undefined when the key is unset or its file is damaged. */
  get<Value>(key: string): Value | undefined
  /** Undefined removes the key. */
  set(key: string, value: unknown): void
}

/** The user's latest request, under the key `request`. */
export interface Request {
  /** The id of its `prompt` record. */
  id: string
  ts: string
  /** Redacted. */
  text: string
  /** The commit that was checked out; absent before the first one. */
  head?: string
  /** The few requests before it, oldest first: "go on" means little alone. */
  earlier: string[]
}

const KEPT_MS = 30 * 24 * 3600 * 1000

export function openSession(repo: Repo, id: string): Session {
  const file = (key: string): string => join(sessionsFolder(repo), id.replace(/[^\w-]/g, '_'), `${key}.json`)
  return {
    id,
    get: (key) => readJson(file(key)),
    set(key, value) {
      if (value !== undefined) writeAtomic(file(key), JSON.stringify(value), 0o600)
      else if (existsSync(file(key))) rmSync(file(key), { force: true })
    },
  }
}

/** The id of the session that was active last in this clone. */
export const latestSession = (repo: Repo): string | undefined => sessions(repo).sort((a, b) => b.time - a.time)[0]?.id

export function forgetOldSessions(repo: Repo): void {
  for (const { id, time } of sessions(repo)) {
    if (time < Date.now() - KEPT_MS) rmSync(join(sessionsFolder(repo), id), { recursive: true, force: true })
  }
}

export const sessionsFolder = (repo: Repo): string => sharedState(repo, 'sessions')

function sessions(repo: Repo): { id: string; time: number }[] {
  const folder = sessionsFolder(repo)
  return listFolder(folder).map((id) => ({ id, time: statSync(join(folder, id)).mtimeMs }))
}
