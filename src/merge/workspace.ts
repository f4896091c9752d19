import { loadSettings, type Workspace } from '../config/load.ts'
import { CcgError } from '../errors.ts'
import type { Repo } from '../git/repo.ts'

/** The repository with its settings. A config file that is itself in conflict gives way to the committed one. */
export async function workspaceInMerge(repo: Repo): Promise<Workspace> {
  try {
    return { repo, settings: await loadSettings(repo) }
  } catch (error) {
    const { listUnmerged } = await import('../git/unmerged.ts')
    const inConflict = error instanceof CcgError && listUnmerged(repo).some(({ path }) => path.startsWith('.ccg/'))
    if (!inConflict) throw error
    // What cannot be read may forbid models.
    return { repo, settings: await loadSettings({ ...repo, env: { ...repo.env, CCG_MERGE_NO_AI: '1' } }, 'HEAD') }
  }
}
