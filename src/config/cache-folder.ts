import { join, resolve } from 'node:path'
import { sharedState } from '../git/repo.ts'
import type { Workspace } from './load.ts'

/** Where one kind of cached data is kept. */
export function cacheFolder({ repo, settings }: Workspace, name: string): string {
  return join(resolve(repo.root, settings.get('CCG_CACHE_DIR') ?? sharedState(repo, 'cache')), name)
}
