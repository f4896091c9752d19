// The record that lets any later process mend what a killed one left half done. Its name is the id of its owner.
import {
  closeSync,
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
import { codeOf } from './errors.ts'
import { listFolder, writeAtomic } from './files.ts'
import { isRunning } from './system.ts'

const ownJournal = (folder: string): string => join(folder, String(process.pid))

/** With `durable`, it survives a power cut. */
export function writeJournal(folder: string, content: unknown, durable: boolean): void {
  writeAtomic(ownJournal(folder), serialize(content), 0o600)
  if (durable) flush(ownJournal(folder))
}

/** Waits until a file is on the disk. */
export function flush(path: string): void {
  const descriptor = openSync(path, 'r+')
  fsyncSync(descriptor)
  closeSync(descriptor)
}

export function removeJournal(folder: string): void {
  rmSync(ownJournal(folder), { force: true })
  if (readdirSync(folder).length === 0) rmdirSync(folder)
}

/** The processes that have a journal, and whether each still runs. */
export function journalOwners(folder: string): { pid: number; alive: boolean }[] {
  const bootedAt = Date.now() - uptime() * 1000
  return listFolder(folder)
    .filter((name) => /^\d+$/.test(name))
    .map((name) => {
      const writtenAt = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0
      return { pid: Number(name), alive: writtenAt > bootedAt && isRunning(Number(name)) }
    })
}

/** Makes another process's journal ours and reads it. Undefined when a third was quicker. */
export function takeOverJournal<Content>(folder: string, pid: number): Content | undefined {
  try {
    renameSync(join(folder, String(pid)), ownJournal(folder))
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined
    throw error
  }
  return deserialize(readFileSync(ownJournal(folder)))
}
