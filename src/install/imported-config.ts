import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { REPO_CONFIG } from '../config/locations.ts'
import { listFolder } from '../files.ts'
import { isTracked } from '../git/index-entries.ts'
import type { Repo } from '../git/repo.ts'
import { remove } from './disk.ts'
import { changeIf, type Step } from './step.ts'
import { rememberCreated, undoTracked } from './tracked-edits.ts'

const KIND = 'import'
const FOLDER = dirname(REPO_CONFIG)

/** The config that an import made goes with uninstall, unless the team has made it theirs by editing or adding it. */
export const importedConfigStep: Step = {
  uninstall(repo) {
    if (isTracked(repo, FOLDER)) return []
    const removed = undoTracked(repo, KIND, (edited) => edited)
    if (removed.length > 0 && listFolder(join(repo.root, FOLDER)).length === 0) remove(join(repo.root, FOLDER))
    return changeIf(removed.length > 0, 'removed', removed.join(', '))
  },
}

/** Runs `offer`, and remembers the config files if it is what creates their folder. */
export async function rememberingNewConfig(repo: Repo, offer: () => Promise<void>): Promise<void> {
  const folder = join(repo.root, FOLDER)
  const existed = existsSync(folder)
  await offer()
  for (const name of existed ? [] : listFolder(folder)) rememberCreated(repo, KIND, join(folder, name))
}
