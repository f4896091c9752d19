import { posix } from 'node:path'
import type { JobConfig, JobHook } from '../config/jobs-shape.ts'
import type { Settings, Workspace } from '../config/load.ts'
import { PERSONAL_CONFIG, REPO_CONFIG } from '../config/locations.ts'
import { CcgError } from '../errors.ts'
import { didYouMean } from '../nearest.ts'
import { type Command, parseCommand } from './command.ts'

/** A job with the personal overrides applied. */
export interface Job {
  name: string
  config: JobConfig
  /** Undefined for a built-in check. */
  command?: Command
  /** Its folder from the top of the work tree, ending in a slash; empty for the top itself. */
  folder: string
  fix: boolean
  after: string[]
}

/** One call of a hook, by git or by hand. */
export interface HookCall extends Workspace {
  hook: JobHook
  args: string[]
  stdin?: string
}

/** What a command or a check came to. */
export interface Outcome {
  /** Why it failed; undefined when it passed. */
  failure?: string
  output: string
}

const WRITES_FILES = /(?:^|\s)--(?:write|fix)(?:\s|$)/

export const asList = <T>(value: T | T[] | undefined): T[] => (value === undefined ? [] : ([value].flat() as T[]))

/** The names that pick this job out. */
export const labelsOf = ({ name, config }: Job): string[] => [name, ...asList(config.tags)]

/** Whether a command line says that it rewrites files. */
export const impliesFix = (run: string): boolean => WRITES_FILES.test(run)

/** A hook's jobs in starting order: each after those it names, and otherwise the fixers first. */
export function jobsOf({ jobs }: Settings, hook: JobHook): Job[] {
  const team = new Map(Object.entries(jobs.repository[hook] ?? {}))
  const personal = new Map(Object.entries(jobs.personal[hook] ?? {}))
  const fault = (name: string, problem: string, ...hints: string[]): CcgError =>
    new CcgError(
      'usage',
      `${team.has(name) ? REPO_CONFIG : PERSONAL_CONFIG}: jobs.${hook}.${name} ${problem}`,
      ...hints,
    )

  const all = [...new Set([...team.keys(), ...personal.keys()])].map((name) =>
    toJob(name, overridden(team.get(name), personal.get(name)), (...reason) => fault(name, ...reason)),
  )
  const ordered = new Set<Job>()
  const place = (job: Job, waiting: string[]): void => {
    if (ordered.has(job)) return
    const chain = [...waiting, job.name]
    if (waiting.includes(job.name)) throw fault(job.name, `waits for itself: ${chain.join(' after ')}.`)
    for (const name of job.after) {
      const earlier = all.find((other) => other.name === name)
      const names = all.map((other) => other.name)
      if (!earlier) throw fault(job.name, `is after "${name}", which is no job of ${hook}.`, ...didYouMean(name, names))
      place(earlier, chain)
    }
    ordered.add(job)
  }
  for (const job of all.toSorted((a, b) => Number(b.fix) - Number(a.fix))) place(job, [])
  return [...ordered]
}

function overridden(team: JobConfig = {}, personal: JobConfig = {}): JobConfig {
  const replaced = personal.run || personal.check ? { run: undefined, check: undefined } : {}
  return { ...team, ...replaced, ...personal, env: { ...team.env, ...personal.env } }
}

function toJob(name: string, config: JobConfig, fault: (problem: string, ...hints: string[]) => CcgError): Job {
  if (!config.skip && !config.run === !config.check) throw fault('needs either "run" or "check".')
  const folder = posix.normalize(`./${config.cwd ?? ''}/`).replace(/^\.\/$/, '')
  if (folder.startsWith('../') || config.cwd?.startsWith('/')) throw fault('has a "cwd" outside the work tree.')
  const command = config.run === undefined ? undefined : parseCommand(config.run)
  if (command?.problem) throw fault(command.problem)
  return { name, config, command, folder, fix: config.fix ?? impliesFix(config.run ?? ''), after: asList(config.after) }
}
