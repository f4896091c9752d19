import type { Workspace } from '../../config/load.ts'

/** Runs the team's jobs for a hook and says whether all passed. With no jobs it loads nothing. */
export async function jobsPass(workspace: Workspace, hook: string, args: string[], stdin?: string): Promise<boolean> {
  const { repository, personal } = workspace.settings.jobs
  if (Object.keys({ ...repository, ...personal }).length === 0 || !workspace.settings.get('CCG_JOBS')) return true
  return (await import('./hook-jobs.ts')).hookJobsPass(workspace, hook, args, stdin)
}
