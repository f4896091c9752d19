import { isTable } from '../../collections.ts'
import { isJobHook } from '../../config/jobs-shape.ts'
import { asList } from '../job.ts'
import { type Collector, toolName } from './collector.ts'
import { convertJob, type Scope } from './lefthook-job.ts'
import type { Table } from './read.ts'

// About lefthook's own output and installation, or read where they apply.
const NO_COUNTERPART_NEEDED =
  /^(?:\$schema|min_version|colors|no_tty|output|skip_output|assert_lefthook_installed|lefthook|no_auto_install|skip_lfs|templates|source_dir|source_dir_local|glob_matcher)$/
const HOOK_KEYS = [
  'parallel',
  'piped',
  'follow',
  'commands',
  'scripts',
  'jobs',
  'files',
  'exclude',
  'exclude_tags',
  'skip',
  'only',
]

export function convertLefthook(into: Collector, path: string, config: Table): void {
  for (const [key, section] of Object.entries(config)) {
    if (NO_COUNTERPART_NEEDED.test(key) || section === null) continue
    if (!isJobHook(key) || !isTable(section)) {
      into.leaveOut(path, `"${key}" has no counterpart`)
      continue
    }
    const place = `${path}, ${key}`
    for (const name of Object.keys(section))
      if (!HOOK_KEYS.includes(name)) into.leaveOut(place, `"${name}" has no counterpart`)
    const jobs = [...asList(section.jobs), ...named(section.commands, 'name'), ...named(section.scripts, 'script')]
    convertGroup(into, { hook: key, place, config, outer: [section] }, { ...section, jobs }, [])
  }
}

/** Returns the names of the jobs that whatever follows the group must wait for. */
function convertGroup(into: Collector, scope: Scope, group: Table, after: string[]): string[] {
  const ends: string[] = []
  let previous = after
  for (const job of asList(group.jobs).filter(isTable)) {
    const waitsFor = group.parallel === true ? after : previous
    previous = isTable(job.group)
      ? convertGroup(into, { ...scope, outer: [...scope.outer, job] }, job.group, waitsFor)
      : addJob(into, scope, job, waitsFor)
    ends.push(...previous)
  }
  return group.parallel === true ? [...new Set(ends)] : previous
}

function addJob(into: Collector, scope: Scope, job: Table, after: string[]): string[] {
  const name = String(job.name ?? job.script ?? toolName(String(job.run ?? '')))
  const converted = convertJob(scope, job, (what) => into.leaveOut(`${scope.place}, ${name}`, what))
  return converted ? [into.add(scope.hook, name, { ...converted, after })] : after
}

// lefthook runs these by priority, then by name.
function named(section: unknown, key: string): Table[] {
  const priority = (job: Table): number => Number(job.priority) || Number.MAX_SAFE_INTEGER
  return Object.entries(isTable(section) ? section : {})
    .sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }))
    .map(([name, job]): Table => ({ ...(isTable(job) && job), [key]: name }))
    .sort((a, b) => priority(a) - priority(b))
}
