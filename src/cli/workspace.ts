import { loadSettings, type Workspace } from '../config/load.ts'
import { openRepo } from '../git/repo.ts'

/** The repository that the command runs in, with its settings. */
export async function openWorkspace(): Promise<Workspace> {
  const repo = openRepo()
  return { repo, settings: await loadSettings(repo) }
}
