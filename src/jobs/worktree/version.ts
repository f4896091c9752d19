import { chmodSync, lstatSync, readFileSync, rmSync } from 'node:fs'
import { writeAtomic } from '../../files.ts'

/** A file at one moment. */
export interface Version {
  bytes: Buffer
  mode: number
}

/** Undefined when no regular file is there. */
export function readVersion(path: string): Version | undefined {
  const stats = lstatSync(path, { throwIfNoEntry: false })
  return stats?.isFile() ? { bytes: readFileSync(path), mode: stats.mode & 0o7777 } : undefined
}

/** Replaces the file in one step; undefined deletes it. */
export function writeVersion(path: string, version: Version | undefined): void {
  if (version) {
    writeAtomic(path, version.bytes, version.mode)
    chmodSync(path, version.mode)
  } else rmSync(path, { force: true })
}

export const isSame = (a: Version | undefined, b: Version | undefined): boolean =>
  a && b ? a.mode === b.mode && a.bytes.equals(b.bytes) : a === b

export const linesOf = (version: Version | undefined): Set<string> =>
  new Set(version?.bytes.toString('latin1').split('\n'))
