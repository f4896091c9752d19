// A manifest's ranges say nothing of what is installed, so a change to one with no lock file cannot be read.
import { isTestPath } from '../../file-kinds.ts'
import { changedBlobs } from '../../git/comparison.ts'
import type { Change } from '../../git/objects.ts'
import { type GitPlace, git, splitNul } from '../../git/run.ts'
import type { UnreadFile } from '../../records/dependencies.ts'
import { folderOf, foldersAround } from '../resolve/project.ts'
import { isInSample } from '../testing/spot.ts'
import { isLockFile } from './formats.ts'

const MANIFEST =
  /(?:^|\/)(?:package\.json|Cargo\.toml|pyproject\.toml|setup\.py|Pipfile|Gemfile|composer\.json|pom\.xml|build\.gradle(?:\.kts)?|[^/]+\.csproj)$/

/** The changed manifests with no lock file beside or above them. */
export function unlockedManifests(place: GitPlace, change: Change, paths?: string[]): UnreadFile[] {
  const manifests = changedBlobs(place, change, paths).filter(
    ({ path, blob }) => blob && MANIFEST.test(path) && !isTestPath(path) && !isInSample(path),
  )
  if (manifests.length === 0) return []
  const locks = splitNul(git(place, ['ls-tree', '-r', '-z', '--name-only', change.tree])).filter(isLockFile)
  const locked = new Set(locks.map((path) => folderOf(path).replace(/(?:^|\/)requirements$/, '')))
  return manifests
    .filter(({ path }) => !foldersAround(path).some((folder) => locked.has(folder)))
    .map(({ path }) => ({ file: path, reason: 'it changed, but there is no lock file to read its versions from' }))
}
