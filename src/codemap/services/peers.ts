// Other repositories' surfaces. Anyone can commit a map.json, so whatever it names outside this repository's own files
// is read only once this user has allowed that folder or host.

import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { dirname, isAbsolute, join, posix, resolve, sep } from 'node:path'
import { parseJsonc } from '../../config/jsonc.ts'
import type { Workspace } from '../../config/load.ts'
import { isWebUrl } from '../../config/settings/providers.ts'
import { messageOf } from '../../errors.ts'
import { decode } from '../../files.ts'
import { openRepo, withoutGitVariables } from '../../git/repo.ts'
import { shellQuote } from '../../text.ts'
import type { CodeMap } from '../code-map.ts'
import { openMap } from '../open.ts'
import type { Layout } from './layout.ts'
import type { External } from './map-file.ts'
import { SURFACE_FILES, type Surface, surfaceOf } from './surface.ts'
import { validate } from './surface.validate.js'

export interface Peer extends Surface {
  name: string
  /** Why its surface was not read. */
  notChecked?: string
}

const LARGEST_SURFACE = 4 << 20

export const readPeers = (workspace: Workspace, map: CodeMap, { externals }: Layout): Promise<Peer[]> =>
  Promise.all(
    [...externals].map(([name, external]) =>
      readSurface(workspace, map, external).then(
        ({ provides, consumes }) => ({ name, provides, consumes }),
        (error) => ({ name, notChecked: messageOf(error) }),
      ),
    ),
  )

async function readSurface(workspace: Workspace, map: CodeMap, { path, surface, auth }: External): Promise<Surface> {
  const checkout = path && resolve(workspace.repo.root, path)
  if (checkout && existsSync(checkout) && (!surface || isAllowed(workspace, checkout)))
    return readFolder(workspace, checkout)
  if (!surface) throw new Error(path ? `${path} does not exist` : 'it names no path or surface')
  if (isWebUrl(surface)) {
    if (workspace.offline) throw new Error('its surface is at a URL, which the web view never fetches')
    const { fetchSurface } = await import('./fetch-surface.ts')
    return parseSurface(await fetchSurface(workspace, new URL(surface), LARGEST_SURFACE, auth?.slice('env:'.length)))
  }
  const own = ['', ...SURFACE_FILES].map((name) => posix.join(surface, name)).find((each) => map.blobId(each))
  return own ? parseSurface(map.read(own) ?? '') : readPublished(workspace, resolve(workspace.repo.root, surface))
}

/** A checkout is mapped as it is now. */
async function readFolder(workspace: Workspace, folder: string): Promise<Surface> {
  requireAllowed(workspace, folder, folder)
  if (!existsSync(join(folder, '.git'))) return readPublished(workspace, folder)
  const repo = openRepo(folder, withoutGitVariables(workspace.repo.env))
  return surfaceOf(await openMap({ ...workspace, repo }, 'worktree'))
}

function readPublished(workspace: Workspace, place: string): Surface {
  const file = [place, ...SURFACE_FILES.map((name) => join(place, name))].find(
    (each) => existsSync(each) && statSync(each).isFile(),
  )
  if (!file) throw new Error(`there is no surface at ${place}`)
  requireAllowed(workspace, file, dirname(realpathSync(file)))
  if (statSync(file).size > LARGEST_SURFACE) throw new Error('its surface is over 4 MB')
  return parseSurface(decode(readFileSync(file)))
}

function isAllowed({ settings }: Workspace, path: string): boolean {
  const folders = settings.get('CCG_MAP_FOLDERS').filter((folder) => isAbsolute(folder) && existsSync(folder))
  return folders.some((folder) => (realpathSync(path) + sep).startsWith(join(realpathSync(folder), sep)))
}

function requireAllowed(workspace: Workspace, path: string, folder: string): void {
  if (isAllowed(workspace, path)) return
  const wider = shellQuote([...workspace.settings.get('CCG_MAP_FOLDERS'), folder].join(','))
  throw new Error(`you have not allowed its folder. To allow it: ccg config set CCG_MAP_FOLDERS ${wider}`)
}

function parseSurface(text: string): Surface {
  const errors: never[] = []
  const value: unknown = parseJsonc(text, errors, { allowTrailingComma: true })
  // The text is never quoted: it may be any file at all.
  if (errors.length > 0 || !validate<Surface>(value)) throw new Error('its surface is not a ccc-surface/1 file')
  return value
}
