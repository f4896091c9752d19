import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { JOB_HOOKS } from '../../config/jobs-shape.ts'
import type { Workspace } from '../../config/load.ts'
import { jobsOf } from '../../jobs/job.ts'
import { failureOf, type Result, warn } from './result.ts'

/** Jobs that stop their hook, and those that never run: a folder that is not there holds no file to match. */
export function checkJobs({ repo, settings }: Workspace): Result[] {
  return JOB_HOOKS.flatMap((hook) => {
    try {
      return jobsOf(settings, hook)
        .filter(({ config, folder }) => !config.skip && !existsSync(join(repo.root, folder)))
        .map(({ name, folder }) => warn(`The ${hook} job "${name}" has no folder ${folder}.`, 'Correct its "cwd".'))
    } catch (error) {
      return failureOf(error, `Correct it there; ${hook} fails until then.`)
    }
  })
}
