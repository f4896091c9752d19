import { loadSettings, type Workspace } from '../config/load.ts'
import { openRepo, type Repo } from '../git/repo.ts'
import { recoverJobs } from './recover-jobs.ts'

/** The repository that the command runs in, for those that must work with broken settings. */
export async function openRecovered(): Promise<Repo> {
  const repo = openRepo()
  await recoverJobs(repo)
  return repo
}

/** The repository that the command runs in, with its settings. */
export async function openWorkspace(repo: Repo = openRepo()): Promise<Workspace> {
  await recoverJobs(repo)
  return { repo, settings: await loadSettings(repo) }
}
