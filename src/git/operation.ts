import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Repo } from './repo.ts'

export type Operation = 'rebase' | 'merge' | 'cherry-pick' | 'revert'

// In order: a rebase also leaves CHERRY_PICK_HEAD. REBASE_HEAD is of no use, since it lingers.
const MARKERS: [string, Operation][] = [
  ['rebase-merge', 'rebase'],
  ['rebase-apply', 'rebase'],
  ['MERGE_HEAD', 'merge'],
  ['CHERRY_PICK_HEAD', 'cherry-pick'],
  ['REVERT_HEAD', 'revert'],
]

/** What git is in the middle of, if anything. */
export const operationUnderWay = (repo: Repo): Operation | undefined =>
  MARKERS.find(([marker]) => existsSync(join(repo.gitDir, marker)))?.[1]
