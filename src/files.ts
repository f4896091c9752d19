import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'

/** UTF-8 bytes as text, without a leading byte-order mark. */
export const decode = (bytes: Uint8Array): string => new TextDecoder().decode(bytes)

/** A file's text, or undefined when there is no such file. */
export const readText = (path: string): string | undefined =>
  existsSync(path) ? decode(readFileSync(path)) : undefined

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

/** A new private folder that is removed when the process exits. */
export function scratchFolder(): string {
  if (!scratchRoot) {
    const root = mkdtempSync(join(tmpdir(), 'ccg-'))
    process.once('exit', () => rmSync(root, { recursive: true, force: true }))
    scratchRoot = root
  }
  return mkdtempSync(join(scratchRoot, 'x'))
}
