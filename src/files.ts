import type { AsyncLocalStorage } from 'node:async_hooks'
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'

/** UTF-8 bytes as text, without a leading byte-order mark. */
export const decode = (bytes: Uint8Array): string => new TextDecoder().decode(bytes)

/** A file's text, or undefined when there is no such file. */
export const readText = (path: string): string | undefined =>
  existsSync(path) ? decode(readFileSync(path)) : undefined

/** What a JSON file of ours holds, or undefined when it is missing or damaged. */
export function readJson<Value>(path: string): Value | undefined {
  try {
    return JSON.parse(readText(path) ?? '')
  } catch {
    return undefined
  }
}

/** The names in a folder; none when there is no such folder. */
export const listFolder = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder) : [])

/** Where to write a file that its owner may keep behind a link, as in a dotfiles repository. */
export const throughLinks = (path: string): string => (existsSync(path) ? realpathSync(path) : path)

/** Replaces a file in one step, so that a reader or a crash sees the old content or the new. */
export function writeAtomic(path: string, content: string | Uint8Array, mode?: number): void {
  mkdirSync(dirname(path), { recursive: true })
  const pending = `${path}.${process.pid}.tmp`
  try {
    writeFileSync(pending, content, { mode })
    renameSync(pending, path)
  } catch (error) {
    rmSync(pending, { force: true })
    throw error
  }
}

let scratchRoot: string | undefined
let scratchScope: AsyncLocalStorage<string[]> | undefined

/** A new private folder that is removed when the process exits. */
export function scratchFolder(): string {
  if (!scratchRoot) {
    const root = mkdtempSync(join(tmpdir(), 'ccg-'))
    process.once('exit', () => rmSync(root, { recursive: true, force: true }))
    scratchRoot = root
  }
  const folder = mkdtempSync(join(scratchRoot, 'x'))
  scratchScope?.getStore()?.push(folder)
  return folder
}

/** For a process that keeps running: the scratch folders that `work` makes are removed when it ends. */
export async function withOwnScratch<Result>(work: () => Promise<Result>): Promise<Result> {
  const { AsyncLocalStorage } = await import('node:async_hooks')
  scratchScope ??= new AsyncLocalStorage()
  const folders: string[] = []
  try {
    return await scratchScope.run(folders, work)
  } finally {
    for (const folder of folders) rmSync(folder, { recursive: true, force: true })
  }
}
