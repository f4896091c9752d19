import { resolve } from 'node:path'
import { isJobHook, JOB_HOOKS, type JobHook } from '../../config/jobs-shape.ts'
import { REPO_CONFIG } from '../../config/locations.ts'
import { CcgError, EXIT, type ExitCode } from '../../errors.ts'
import { armJobHooks } from '../../install/job-hooks.ts'
import { approveJobs } from '../../jobs/approval.ts'
import { asGitWouldCall } from '../../jobs/by-hand.ts'
import { type Job, jobsOf, labelsOf } from '../../jobs/job.ts'
import { type Progress, type RunReport, runJobs } from '../../jobs/run.ts'
import { didYouMean } from '../../nearest.ts'
import { printJson, say } from '../../terminal/print.ts'
import type { Invocation } from '../command.ts'
import { showJobs } from '../views/jobs.ts'
import { openWorkspace } from '../workspace.ts'

export async function run({ args: [name = '', ...args], flag, options }: Invocation): Promise<ExitCode> {
  const hook = hookNamed(name)
  const workspace = await openWorkspace()
  const jobs = chosen(jobsOf(workspace.settings, hook), options('job'))
  approveJobs(workspace)
  armJobHooks(workspace)
  const call = asGitWouldCall(workspace, hook, hook.endsWith('-msg') && args[0] ? args.with(0, resolve(args[0])) : args)
  const start = (progress: Progress): Promise<RunReport> => runJobs(call, jobs, progress, flag('all-files'))

  const report = await (flag('json') ? start({ started() {}, ended() {} }) : showJobs(hook, start, true))
  const leftFixes = flag('all-files') && report.fixed.length > 0
  if (flag('json')) printJson({ hook, ...report })
  else if (jobs.length === 0) say(`${hook} has no jobs. They are declared in ${REPO_CONFIG}.`)
  else if (leftFixes) say('The fixes are in the work tree, not staged. See them with: git diff')
  return report.passed && !leftFixes ? EXIT.pass : EXIT.blocked
}

function hookNamed(name: string): JobHook {
  if (isJobHook(name)) return name
  const [hint = `Hooks: ${JOB_HOOKS.join(', ')}`] = didYouMean(name, JOB_HOOKS)
  throw new CcgError('usage', `"${name}" is not a git hook that can have jobs.`, hint)
}

function chosen(jobs: Job[], labels: string[]): Job[] {
  const known = jobs.flatMap(labelsOf)
  const unknown = labels.find((label) => !known.includes(label))
  if (unknown !== undefined) {
    throw new CcgError('usage', `No job of this hook is named or tagged "${unknown}".`, ...didYouMean(unknown, known))
  }
  return labels.length === 0 ? jobs : jobs.filter((job) => labelsOf(job).some((label) => labels.includes(label)))
}
