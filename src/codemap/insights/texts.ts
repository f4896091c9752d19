import { lstatSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { decode } from '../../files.ts'
import { MAX_FILE_BYTES } from '../listing.ts'

/** A work tree file's text. Empty for what is gone, large or no regular file. */
export function textOnDisk(root: string, path: string): string {
  const stats = lstatSync(join(root, path), { throwIfNoEntry: false })
  return stats?.isFile() && stats.size <= MAX_FILE_BYTES ? decode(readFileSync(join(root, path))) : ''
}
