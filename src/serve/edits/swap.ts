// A file is replaced by writing its new content beside it, then renaming that over it.
import { chmodSync, chownSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { CcgError } from '../../errors.ts'
import type { Repo } from '../../git/repo.ts'
import { flush } from '../../journal.ts'
import { digest } from '../../text.ts'
import { inspectFile } from './paths.ts'

/** One file going from one content to another. Undefined is no file. */
export interface Swap {
  path: string
  from: string | undefined
  to: string | undefined
  /** Sets its spare file apart from that of any other swap. */
  tag: string
}

/** `other`: someone else has changed it. */
export function stateOf(repo: Repo, { path, from, to }: Swap): 'from' | 'to' | 'other' {
  if (!isReachable(repo, path)) return 'other'
  const file = join(repo.root, path)
  const bytes = existsSync(file) ? readFileSync(file) : undefined
  const holds = (content?: string): boolean => (content === undefined ? !bytes : !!bytes?.equals(Buffer.from(content)))
  return holds(from) ? 'from' : holds(to) ? 'to' : 'other'
}

export const reversed = (swap: Swap): Swap => ({ ...swap, from: swap.to, to: swap.from })

export function writeSpare(repo: Repo, swap: Swap): void {
  const [spare, stats] = [spareOf(repo, swap), inspectFile(repo, swap.path)]
  mkdirSync(dirname(spare), { recursive: true })
  rmSync(spare, { force: true })
  writeFileSync(spare, swap.to ?? '', { flag: 'wx', mode: stats ? 0o600 : 0o666 })
  flush(spare)
  if (!stats) return
  try {
    chownSync(spare, stats.uid, stats.gid)
  } catch {
    // Only root may give a file away.
  }
  chmodSync(spare, stats.mode)
}

export function swapIn(repo: Repo, swap: Swap): void {
  const [spare, file] = [spareOf(repo, swap), join(repo.root, swap.path)]
  if (swap.to === undefined) for (const path of [file, spare]) rmSync(path)
  else renameSync(spare, file)
}

export const hasSpare = (repo: Repo, swap: Swap): boolean => existsSync(spareOf(repo, swap))

export function removeSpare(repo: Repo, swap: Swap): void {
  if (isReachable(repo, spareOf(repo, swap))) rmSync(spareOf(repo, swap), { force: true })
}

const spareOf = ({ root }: Repo, { path, tag }: Swap): string =>
  join(root, dirname(path), `.ccg-edit-${digest([path, tag], 12)}.tmp`)

// A folder on the way may have become a link since the edit was staged.
function isReachable(repo: Repo, path: string): boolean {
  try {
    inspectFile(repo, path)
    return true
  } catch (error) {
    if (error instanceof CcgError) return false
    throw error
  }
}
