// The first map.json, and the surface that other repositories read. Nothing that a person wrote is replaced.
import { lstatSync } from 'node:fs'
import { basename, join } from 'node:path'
import { parse } from 'jsonc-parser'
import type { Workspace } from '../../config/load.ts'
import { CcgError } from '../../errors.ts'
import { readText, writeAtomic } from '../../files.ts'
import { asJsonFile, digest } from '../../text.ts'
import type { CodeMap } from '../code-map.ts'
import { inferred, type Layout, layoutOf } from './layout.ts'
import { MAP_FILES, parseMapFile } from './map-file.ts'
import { SURFACE_FILES, surfaceOf } from './surface.ts'

export interface Written {
  path: string
  action: 'added' | 'updated' | 'kept' | 'note'
  detail?: string
}

/** `map` is that of the work tree. */
export function initServices({ repo: { root } }: Workspace, map: CodeMap): Written[] {
  for (const path of ['.ccg', '.ccc', ...MAP_FILES, SURFACE_FILES[0]]) {
    if (lstatSync(join(root, path), { throwIfNoEntry: false })?.isSymbolicLink()) {
      throw new CcgError('usage', `${path} is a symbolic link, which init does not follow.`)
    }
  }
  const existing = MAP_FILES.find((path) => readText(join(root, path)) !== undefined)
  const path = existing ?? MAP_FILES[0]
  if (!existing) writeAtomic(join(root, path), firstMapFile(basename(root), map))
  const layout = layoutOf(parseMapFile(readText(join(root, path)) ?? '', path), path)
  return [{ path, action: existing ? 'kept' : 'added' }, writeSurface(root, map, layout)]
}

function firstMapFile(name: string, map: CodeMap): string {
  const { services } = inferred(map)
  const globs =
    services.size > 0
      ? [...services].map(([service, folders]) => [service, folders.map((folder) => `${folder}/**`)])
      : [[name, ['**']]]
  return asJsonFile({ name, services: Object.fromEntries(globs), relatives: {}, externals: {} })
}

function writeSurface(root: string, map: CodeMap, layout: Layout): Written {
  const [path] = SURFACE_FILES
  const languages = [...new Set(map.paths.flatMap((each) => map.file(each)?.language ?? []))].sort()
  const content = { schema: 'ccc-surface/1', name: layout.name ?? basename(root), languages, ...surfaceOf(map, layout) }
  const checksum = digest([content], 16)
  const old = readText(join(root, path))
  if (old !== undefined) {
    const { checksum: sealed, generated: _, ...rest } = parse(old, [], { disallowComments: true }) ?? {}
    const isOurs = sealed === digest([rest], 16) && !/^\s*\/[/*]/m.test(old)
    if (!isOurs)
      return {
        path,
        action: 'note',
        detail: 'was edited by hand, so it is left as it is. Delete it to have a new one.',
      }
    if (sealed === checksum) return { path, action: 'kept' }
  }
  writeAtomic(join(root, path), asJsonFile({ ...content, generated: new Date().toISOString(), checksum }))
  return { path, action: old === undefined ? 'added' : 'updated' }
}
