import { loadSettings, type Workspace } from '../config/load.ts'
import { armJobHooks } from '../install/job-hooks.ts'
import { approveJobs } from '../jobs/approval.ts'
import type { Imported } from '../jobs/import/import.ts'
import { findSources, type Source } from '../jobs/import/sources.ts'
import { confirm } from '../terminal/ask.ts'
import { say } from '../terminal/print.ts'
import { importHint, importLines, toolsOf } from './views/job-import.ts'

/** For `install`: approves the jobs that are there, or, if none are, offers to take over another tool's. */
export async function offerJobImport(
  workspace: Workspace,
  { yes, local }: { yes: boolean; local: boolean },
): Promise<void> {
  approveJobs(workspace)
  const { repository, personal } = workspace.settings.jobs
  const sources = Object.keys({ ...repository, ...personal }).length > 0 ? [] : findSources(workspace.repo)
  if (sources.length === 0) return
  // With --local the team keeps its tool, so a copy of its jobs could only run them twice.
  const accepted =
    !local &&
    (yes ? !(await stillCalled(workspace, sources)) : await confirm(`Import the jobs of ${toolsOf(sources)}?`))
  say('', ...(accepted ? importLines(await importAndArm(workspace, sources, false)) : importHint(sources)))
}

// Unattended, nobody is there to retire the old tool, and each job would run twice.
async function stillCalled({ repo }: Workspace, sources: Source[]): Promise<boolean> {
  const { callersOf } = await import('../jobs/import/callers.ts')
  return sources.some(({ tool }) => callersOf(repo, tool).length > 0)
}

export async function importAndArm(workspace: Workspace, sources: Source[], local: boolean): Promise<Imported> {
  const { importJobs } = await import('../jobs/import/import.ts')
  const imported = await importJobs(workspace, sources, local)
  const updated = { ...workspace, settings: await loadSettings(workspace.repo) }
  approveJobs(updated)
  armJobHooks(updated)
  return imported
}
