import { loadSettings, type Workspace } from '../config/load.ts'
import { openRepo } from '../git/repo.ts'
import { recoverJobs } from './recover-jobs.ts'

/** The repository that the command runs in, with its settings. */
export async function openWorkspace(): Promise<Workspace> {
  const repo = openRepo()
  await recoverJobs(repo)
  return { repo, settings: await loadSettings(repo) }
}
