import { isJobHook } from '../../config/jobs-shape.ts'
import type { Workspace } from '../../config/load.ts'
import { armJobHooks } from '../../install/job-hooks.ts'
import { approveJobs, isDeliberate, unapproved } from '../../jobs/approval.ts'
import { jobsOf } from '../../jobs/job.ts'
import { say } from '../../terminal/print.ts'
import { showJobs, unapprovedNotice } from '../views/jobs.ts'

export async function hookJobsPass(
  workspace: Workspace,
  hook: string,
  args: string[],
  stdin?: string,
): Promise<boolean> {
  if (!isJobHook(hook)) return true
  const call = { ...workspace, hook, args, stdin }
  const jobs = jobsOf(workspace.settings, hook)
  armJobHooks(workspace)
  if (isDeliberate(call)) approveJobs(workspace)
  else {
    const waiting = unapproved(call, jobs)
    if (waiting.length > 0) {
      say(...unapprovedNotice(hook, waiting))
      return true
    }
  }
  if (jobs.length === 0) return true
  const { runJobs } = await import('../../jobs/run.ts')
  return (await showJobs(hook, (progress) => runJobs(call, jobs, progress), false)).passed
}
