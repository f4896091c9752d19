import { toFiles } from './line-merge.ts'
import { type GitPlace, runGit } from './run.ts'

/** Git's line merge of two edits of `base`. Undefined when they collide or are not text. */
export function mergeCleanly(place: GitPlace, base: Buffer, ours: Buffer, theirs: Buffer): Buffer | undefined {
  const files = toFiles({ base, ours, theirs })
  const { status, stdout } = runGit(place, ['merge-file', '--stdout', '--quiet', files.ours, files.base, files.theirs])
  return status === 0 ? stdout : undefined
}
