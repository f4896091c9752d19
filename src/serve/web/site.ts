import { basename } from 'node:path'
import type { Workspace } from '../../config/load.ts'
import type { Repo } from '../../git/repo.ts'
import type { LiveMap } from '../live-map.ts'

/** What every endpoint is given. */
export interface Site extends Workspace {
  live: LiveMap
}

export const repoName = ({ root }: Repo): string => basename(root)

/** Keeps the latest result, for as long as the same key is asked for. A failure is not kept. */
export function latestOnly<Value>(): (key: unknown[], compute: () => Promise<Value>) => Promise<Value> {
  let last: { key: unknown[]; value: Promise<Value> } | undefined
  return (key, compute) => {
    if (last?.key.every((part, at) => part === key[at])) return last.value
    last = { key, value: compute() }
    last.value.catch(() => {
      last = undefined
    })
    return last.value
  }
}
