import { accessSync, constants, existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { writeAtomic } from '../files.ts'

/** The names in a folder; none when there is no such folder. */
export const listFolder = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder) : [])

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
  const leftovers = listFolder(dirname(path)).filter((name) => /^(.+)\.\d+\.tmp$/.exec(name)?.[1] === basename(path))
  for (const name of leftovers) remove(join(dirname(path), name))
}

/** Removes a file or folder, and tells whether there was one. */
export function remove(path: string): boolean {
  const existed = existsSync(path)
  rmSync(path, { recursive: true, force: true })
  return existed
}

/** Whether git would run this file as a hook. */
export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK)
    return statSync(path).isFile()
  } catch {
    return false
  }
}
