import { existsSync, readFileSync, rmSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { listFolder, writeAtomic } from '../files.ts'
import { isRunning } from '../system.ts'

/** Whether a file holds exactly this. */
export const holds = (path: string, content: string | Uint8Array): boolean =>
  existsSync(path) && readFileSync(path).equals(Buffer.from(content))

/** Writes a file unless it is already so, and tells whether it did. */
export function ensureFile(path: string, content: string | Uint8Array, mode?: number): boolean {
  if (holds(path, content)) return false
  removeLeftovers(path)
  writeAtomic(path, content, mode)
  return true
}

/** Removes the temporary copies of `path` that a killed run left behind. */
export function removeLeftovers(path: string): void {
  for (const name of listFolder(dirname(path))) {
    const [, original, pid] = /^(.+)\.(\d+)\.tmp$/.exec(name) ?? []
    if (original === basename(path) && !isRunning(Number(pid))) remove(join(dirname(path), name))
  }
}

/** Removes a file or folder, and tells whether there was one. */
export function remove(path: string): boolean {
  const existed = existsSync(path)
  rmSync(path, { recursive: true, force: true })
  return existed
}
