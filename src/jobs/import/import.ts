import { existsSync } from 'node:fs'
import { join, relative } from 'node:path'
import { isTable } from '../../collections.ts'
import { JOB_HOOKS } from '../../config/jobs-shape.ts'
import type { Workspace } from '../../config/load.ts'
import { initPersonalConfig, initRepoConfig } from '../../config/repo-files.ts'
import { editRepoConfig } from '../../config/write.ts'
import { messageOf } from '../../errors.ts'
import type { Repo } from '../../git/repo.ts'
import { asList } from '../job.ts'
import { stepsToRetire } from './callers.ts'
import { Collector } from './collector.ts'
import { convertLefthook } from './lefthook.ts'
import { readLefthook } from './lefthook-extends.ts'
import { convertLintStaged } from './lint-staged.ts'
import { readTable } from './read.ts'
import { isManifest, type Source } from './sources.ts'

export interface Imported {
  /** The config file that got the jobs, if any did. */
  file?: string
  sources: Source[]
  added: { hook: string; name: string; run: string }[]
  notCarried: string[]
  /** What is left to do, lest the same jobs run twice. */
  toRetire: string[]
}

const LEFTHOOK_LOCAL = ['yml', 'yaml', 'toml', 'json'].flatMap((type) => [
  `lefthook-local.${type}`,
  `.lefthook-local.${type}`,
])

/** Adds the sources' jobs to the team's config file, or the personal one. A job that is there already stays as it is. */
export async function importJobs({ repo, settings }: Workspace, sources: Source[], local: boolean): Promise<Imported> {
  const collected = await convert(repo, sources)
  const added: Imported['added'] = []
  let path: string | undefined
  for (const hook of JOB_HOOKS) {
    const present = new Map(Object.entries({ ...settings.jobs.personal[hook], ...settings.jobs.repository[hook] }))
    const dropped = new Set<string>()
    for (const [name, job] of Object.entries(collected.jobs[hook] ?? {})) {
      const existing = present.get(name)
      if (existing && existing.run !== job.run)
        collected.leaveOut(`${hook}, ${name}`, `you have a job of that name; this one ran: ${job.run}`)
      if (existing) continue
      // It would now run the very jobs that were imported from lint-staged.
      const callsLintStaged =
        /\blint-staged\b/.test(job.run ?? '') && sources.some(({ tool }) => tool === 'lint-staged')
      const after = asList(job.after).filter((earlier) => !dropped.has(earlier))
      try {
        if (callsLintStaged) throw new Error('it only starts lint-staged, whose jobs were imported')
        path ??= local ? initPersonalConfig(repo) : initRepoConfig(repo)
        editRepoConfig(path, ['jobs', hook, name], { ...job, after: after.length > 1 ? after : after[0] })
        added.push({ hook, name, run: job.run ?? '' })
      } catch (error) {
        dropped.add(name)
        collected.leaveOut(`${hook}, ${name}`, messageOf(error))
      }
    }
  }
  const toRetire = Object.keys(collected.jobs).length > 0 ? stepsToRetire(repo, sources) : []
  return { file: path && relative(repo.root, path), sources, added, notCarried: collected.notCarried, toRetire }
}

async function convert(repo: Repo, sources: Source[]): Promise<Collector> {
  const collector = new Collector()
  const lintStagedPaths = sources.flatMap(({ tool, path }) => (tool === 'lint-staged' ? path : []))
  for (const { tool, path } of sources) {
    try {
      const content = await (tool === 'lefthook' ? readLefthook(repo, collector, path) : readTable(repo, path))
      const config = isManifest(path) ? content['lint-staged'] : content
      if (tool === 'lefthook') convertLefthook(collector, path, content)
      else if (isTable(config)) convertLintStaged(collector, path, config, lintStagedPaths)
    } catch (error) {
      collector.leaveOut(path, `could not be read: ${messageOf(error).split('\n')[0]}`)
    }
  }
  for (const path of LEFTHOOK_LOCAL.filter((name) => existsSync(join(repo.root, name)))) {
    collector.leaveOut(path, 'personal overrides go in .ccg/config.local.json')
  }
  return collector
}
