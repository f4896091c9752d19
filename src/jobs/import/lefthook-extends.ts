import { globSync } from 'tinyglobby'
import { isTable } from '../../collections.ts'
import type { Repo } from '../../git/repo.ts'
import { asList } from '../job.ts'
import type { Collector } from './collector.ts'
import { readTable, type Table } from './read.ts'

const DATA_FILE = /\.(?:ya?ml|toml|jsonc?)$/

/** A lefthook config with the files that it `extends` laid over it, in order. */
export async function readLefthook(
  repo: Repo,
  into: Collector,
  path: string,
  seen = new Set<string>(),
): Promise<Table> {
  seen.add(path)
  let { extends: patterns, ...config } = await readTable(repo, path)
  for (const pattern of asList(patterns ?? undefined).map(String)) {
    const found = globSync(pattern, { cwd: repo.root, dot: true, expandDirectories: false })
    const files = found.filter((file) => DATA_FILE.test(file)).sort()
    if (files.length === 0) into.leaveOut(path, `it extends ${pattern}, which matches no config file`)
    for (const file of files) if (!seen.has(file)) config = overlay(config, await readLefthook(repo, into, file, seen))
  }
  return config
}

function overlay(base: Table, top: Table): Table {
  const entries = Object.entries(top).map(([key, value]) => {
    const under = base[key]
    if (key === 'jobs' && Array.isArray(under) && Array.isArray(value)) return [key, overlayJobs(under, value)]
    return [key, isTable(under) && isTable(value) ? overlay(under, value) : value]
  })
  return { ...base, ...Object.fromEntries(entries) }
}

// Jobs of one name are one job; the rest are added at the end.
function overlayJobs(base: unknown[], top: unknown[]): Table[] {
  const jobs = base.filter(isTable)
  for (const job of top.filter(isTable)) {
    const at = job.name === undefined ? -1 : jobs.findIndex(({ name }) => name === job.name)
    if (at < 0) jobs.push(job)
    else jobs[at] = overlay(jobs[at] as Table, job)
  }
  return jobs
}
