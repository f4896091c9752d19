import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { listFolder } from '../files.ts'
import type { Repo } from './repo.ts'
import { tryGit } from './run.ts'

/** Whether rerere is the one asking for a merge, to replay or forget an answer. */
export const rerereIsRunning = (repo: Repo): boolean => existsSync(join(repo.gitDir, 'MERGE_RR.lock'))

export function rerereIsOn(repo: Repo): boolean {
  const enabled = tryGit(repo, ['config', '--type=bool', 'rerere.enabled'])
  return enabled === undefined ? existsSync(cacheOf(repo)) : enabled === 'true'
}

/** Whether rerere will put a person's earlier answer in place of these conflicts, given as latin1. */
export async function rerereHasAnswer(
  repo: Repo,
  conflicts: () => { ours: string; theirs: string }[],
): Promise<boolean> {
  if (!existsSync(cacheOf(repo))) return false
  const { createHash } = await import('node:crypto')
  const named = conflicts()
    .flatMap(({ ours, theirs }) => [ours, theirs].sort())
    .map((side) => `${side}\0`)
    .join('')
  const answered = ['sha1', 'sha256'].some((algorithm) => {
    const folder = join(cacheOf(repo), createHash(algorithm).update(named, 'latin1').digest('hex'))
    return listFolder(folder).some((name) => name.startsWith('postimage'))
  })
  return answered && rerereIsOn(repo)
}

const cacheOf = (repo: Repo): string => join(repo.commonDir, 'rr-cache')
