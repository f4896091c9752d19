import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratchFolder } from '../files.ts'
import { type GitPlace, runGit } from './run.ts'

/** Git's line merge of two edits of `base`. Undefined when they collide or are not text. */
export function mergeCleanly(place: GitPlace, base: Buffer, ours: Buffer, theirs: Buffer): Buffer | undefined {
  const folder = scratchFolder()
  const paths = [ours, base, theirs].map((bytes, index) => {
    const path = join(folder, String(index))
    writeFileSync(path, bytes)
    return path
  })
  const { status, stdout } = runGit(place, ['merge-file', '--stdout', '--quiet', ...paths])
  return status === 0 ? stdout : undefined
}
