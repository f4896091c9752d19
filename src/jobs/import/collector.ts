import { posix } from 'node:path'
import type { JobConfig, JobHook, JobsConfig } from '../../config/jobs-shape.ts'

const LAUNCHERS = /^(?:npx|npm|pnpm|pnpx|yarn|bunx?|node|run|exec|dlx|bundle|uv|poetry|cross-env|-.*|\w+=.*)$/

/** Gathers the converted jobs, and what could not be converted. */
export class Collector {
  readonly jobs: JobsConfig = {}
  readonly notCarried: string[] = []

  /** Returns the name that the job got, which is `wanted` unless that is taken. */
  add(hook: JobHook, wanted: string, job: JobConfig): string {
    const jobs = this.jobs[hook] ?? {}
    this.jobs[hook] = jobs
    let name = wanted
    for (let count = 2; name in jobs; count++) name = `${wanted}-${count}`
    jobs[name] = Object.fromEntries(
      Object.entries(job).filter(([, value]) => value !== undefined && !(Array.isArray(value) && value.length === 0)),
    )
    return name
  }

  leaveOut(place: string, what: string): void {
    this.notCarried.push(`${place}: ${what}`)
  }
}

/** A name for a job that had none: the tool that it runs. */
export const toolName = (command: string): string =>
  posix
    .basename(command.split(/\s+/).find((word) => word && !LAUNCHERS.test(word)) ?? '')
    .replace(/[^\p{L}\w.:-]/gu, '') || 'job'
