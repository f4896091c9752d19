// A pull or a checkout can bring a new config and trigger its hooks in the same breath. Such hooks run only the
// commands that were in the config when the user last did something deliberate with it.
import { JOB_HOOKS, type JobHook } from '../config/jobs-shape.ts'
import type { Workspace } from '../config/load.ts'
import { readText, writeAtomic } from '../files.ts'
import { operationUnderWay } from '../git/operation.ts'
import { sharedState } from '../git/repo.ts'
import { digest } from '../text.ts'
import type { HookCall, Job } from './job.ts'

const DELIBERATE: JobHook[] = ['pre-commit', 'pre-push']
const PART_OF_A_COMMIT: JobHook[] = ['prepare-commit-msg', 'commit-msg', 'post-commit']

/** Whether the user is committing or pushing, as opposed to taking in somebody else's work. */
export const isDeliberate = ({ repo, hook }: HookCall): boolean =>
  DELIBERATE.includes(hook) || (PART_OF_A_COMMIT.includes(hook) && !operationUnderWay(repo))

/** Lets every job now in the config run from any hook. */
export function approveJobs(workspace: Workspace): void {
  const { repository, personal } = workspace.settings.jobs
  const approved = readApproved(workspace)
  const known = approved.size
  for (const hook of JOB_HOOKS.filter((name) => !DELIBERATE.includes(name))) {
    for (const name of Object.keys({ ...repository[hook], ...personal[hook] }))
      approved.add(seal(workspace, hook, name))
  }
  if (approved.size > known) writeAtomic(approvalFile(workspace), [...approved].join('\n'))
}

export function unapproved(call: HookCall, jobs: Job[]): Job[] {
  if (call.settings.get('CCG_JOBS_TRUST')) return []
  const approved = readApproved(call)
  const runsCode = ({ config }: Job): boolean =>
    !config.skip && Boolean(config.run ?? config.skipIf ?? config.filesFrom)
  return jobs.filter((job) => runsCode(job) && !approved.has(seal(call, call.hook, job.name)))
}

const seal = ({ settings: { jobs } }: Workspace, hook: JobHook, name: string): string =>
  digest([hook, jobs.repository[hook]?.[name], jobs.personal[hook]?.[name]], 32)

const approvalFile = ({ repo }: Workspace): string => sharedState(repo, 'approved-jobs')

const readApproved = (workspace: Workspace): Set<string> => new Set(readText(approvalFile(workspace))?.split('\n'))
