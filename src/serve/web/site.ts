import { basename } from 'node:path'
import type { CodeMap } from '../../codemap/code-map.ts'
import type { Workspace } from '../../config/load.ts'
import type { Repo } from '../../git/repo.ts'
import type { LiveMap } from '../live-map.ts'

/** What every endpoint is given. */
export interface Site extends Workspace {
  live: LiveMap
}

export const repoName = ({ root }: Repo): string => basename(root)

/** Works a value out once for each state of the code. */
export function perMap<Value>(compute: (map: CodeMap, site: Site) => Value): (map: CodeMap, site: Site) => Value {
  const values = new WeakMap<CodeMap, Value>()
  return (map, site) => {
    if (!values.has(map)) values.set(map, compute(map, site))
    return values.get(map) as Value
  }
}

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
