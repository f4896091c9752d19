import { messageOf } from '../errors.ts'
import { plural } from '../text.ts'
import { type HookFiles, hookFiles, isGarbled, trackedFiles } from './hook-files.ts'
import type { HookCall, Job } from './job.ts'
import { planStep, type Step } from './plan.ts'
import { INTERRUPTED } from './process.ts'
import { schedule } from './schedule.ts'
import { createShell, type Shell } from './shell.ts'
import { type Supervisor, supervise } from './supervisor.ts'
import { stageAround, watchFixes } from './worktree/staging.ts'

export interface JobResult {
  name: string
  /** `blocked`: a job that it is after did not pass, or the run was interrupted. */
  status: 'passed' | 'cached' | 'skipped' | 'failed' | 'blocked'
  reason?: string
  files: number
  output: string
  milliseconds: number
}

export interface RunReport {
  passed: boolean
  interrupted: boolean
  jobs: JobResult[]
  /** The files that fixers changed. */
  fixed: string[]
  /** Those changes were staged if the run passed, and undone if not. Otherwise they are left in the work tree. */
  staged: boolean
  notes: string[]
}

export interface Progress {
  started(step: Step): void
  ended(job: Job, result: JobResult): void
}

/** Runs jobs for one call of a hook, on the hook's own files or else on all that are tracked. */
export async function runJobs(call: HookCall, jobs: Job[], progress: Progress, allFiles = false): Promise<RunReport> {
  const supervisor = supervise(call.repo)
  try {
    return await runSupervised(call, jobs, progress, allFiles, supervisor)
  } finally {
    supervisor.dismiss()
  }
}

async function runSupervised(
  call: HookCall,
  jobs: Job[],
  progress: Progress,
  allFiles: boolean,
  supervisor: Supervisor,
): Promise<RunReport> {
  const shell = createShell(call, supervisor)
  let found: Promise<HookFiles> | undefined
  const files = (): Promise<HookFiles> => {
    found ??= allFiles ? Promise.resolve(trackedFiles(call.repo)) : hookFiles(call)
    return found
  }
  const steps = await Promise.all(jobs.map((job) => planStep(call, job, files, shell)))
  const active = steps.filter(({ skipped }) => !skipped)
  const { paths = [], partlyStaged } = active.length > 0 ? await files() : {}
  const staging = partlyStaged
    ? await stageAround(call.repo, active, paths, partlyStaged)
    : watchFixes(call.repo, active)

  function runAll(): Promise<JobResult[]> {
    let fixersLeft = steps.filter(({ job }) => job.fix).length
    return schedule<JobResult>(steps, call.settings.get('CCG_JOBS_PARALLEL'), async (step, needed) => {
      const began = performance.now()
      const obstacle = supervisor.signal.aborted ? INTERRUPTED : obstacleAmong(needed)
      if (!obstacle && !step.skipped) progress.started(step)
      const ending = obstacle ? blocked(obstacle) : await runStep(call, step, shell)
      if (step.job.fix && --fixersLeft === 0) staging.noteFixes()
      const milliseconds = Math.round(performance.now() - began)
      const result = { name: step.job.name, files: step.files.length, milliseconds, ...ending }
      progress.ended(step.job, result)
      return result
    })
  }

  const firstResults = await runAll()
  const results = !supervisor.signal.aborted && staging.resetDoubtful() ? await runAll() : firstResults

  const interrupted = supervisor.signal.aborted
  const passed = !interrupted && !obstacleAmong(results)
  const { fixed, notes } = staging.finish(passed)
  return { passed, interrupted, jobs: results, fixed, staged: partlyStaged !== undefined, notes }
}

type Ending = Pick<JobResult, 'status' | 'reason' | 'output'>

const blocked = (reason: string): Ending => ({ status: 'blocked', reason, output: '' })

function obstacleAmong(results: JobResult[]): string | undefined {
  const obstacle = results.find(({ status }) => status === 'failed' || status === 'blocked')
  return obstacle && `${obstacle.name} did not pass`
}

const opensFiles = async ({ command, config: { check } }: Job): Promise<boolean | undefined> =>
  check ? (await import('./checks/table.ts')).opensFiles(check) : command?.takesFiles

async function runStep(call: HookCall, step: Step, shell: Shell): Promise<Ending> {
  if (step.skipped) return { status: 'skipped', reason: step.skipped, output: '' }
  try {
    const { job, files } = step
    const garbled = files.filter((path) => isGarbled(call.repo, path))
    if (garbled.length > 0 && (await opensFiles(job))) {
      const advice = 'Rename it, or add it to the "exclude" of this job with * for each \uFFFD.'
      const output = garbled.map((path) => `${path}: a name that is not UTF-8 cannot be given to a job. ${advice}`)
      return { status: 'failed', reason: `${plural(garbled.length, 'file')} not checked`, output: output.join('\n') }
    }
    const cache =
      job.config.cache && garbled.length === 0 ? (await import('./cache.ts')).jobCache(call, step) : undefined
    if (cache?.hasPassed) return { status: 'cached', output: '' }
    const { failure, output } = job.command
      ? await shell.run(job, job.command, files)
      : (await import('./checks/table.ts')).runCheck(call, step)
    if (!failure) cache?.notePass()
    return { status: failure ? 'failed' : 'passed', reason: failure, output }
  } catch (error) {
    return { status: 'failed', reason: 'could not run', output: messageOf(error) }
  }
}
