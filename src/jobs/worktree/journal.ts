// The record that lets any later process undo what a run did to the work tree. Its name is the id of its owner.
import {
  closeSync,
  existsSync,
  fsyncSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
} from 'node:fs'
import { uptime } from 'node:os'
import { join } from 'node:path'
import { deserialize, serialize } from 'node:v8'
import { codeOf } from '../../errors.ts'
import { writeAtomic } from '../../files.ts'
import type { Repo } from '../../git/repo.ts'
import { isRunning } from '../../system.ts'
import { journalFolder } from './location.ts'
import type { Version } from './version.ts'

export interface HeldFile {
  path: string
  /** As the user left it; undefined if they had deleted it. */
  original: Version | undefined
  /** The staged content that the jobs were shown in its place, for a partly staged file. */
  shown?: Version
}

const ownJournal = (repo: Repo): string => join(journalFolder(repo), String(process.pid))

export function writeJournal(repo: Repo, files: HeldFile[]): void {
  writeAtomic(ownJournal(repo), serialize(files), 0o600)
  if (!files.some(({ shown }) => shown)) return
  // It is about to be the only copy of the unstaged edits.
  const descriptor = openSync(ownJournal(repo), 'r+')
  fsyncSync(descriptor)
  closeSync(descriptor)
}

export function removeJournal(repo: Repo): void {
  rmSync(ownJournal(repo), { force: true })
  if (readdirSync(journalFolder(repo)).length === 0) rmdirSync(journalFolder(repo))
}

/** The processes that have a journal, and whether each still runs. */
export function journalOwners(repo: Repo): { pid: number; alive: boolean }[] {
  const folder = journalFolder(repo)
  const bootedAt = Date.now() - uptime() * 1000
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => /^\d+$/.test(name))
    .map((name) => {
      const writtenAt = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0
      return { pid: Number(name), alive: writtenAt > bootedAt && isRunning(Number(name)) }
    })
}

/** Makes another process's journal ours and reads it. Undefined when a third was quicker. */
export function takeOverJournal(repo: Repo, pid: number): HeldFile[] | undefined {
  try {
    renameSync(join(journalFolder(repo), String(pid)), ownJournal(repo))
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined
    throw error
  }
  return deserialize(readFileSync(ownJournal(repo)))
}
