// Which files make up which service: as map.json says, or else as the manifests suggest.
import { posix } from 'node:path'
import picomatch from 'picomatch'
import { isTestPath } from '../../file-kinds.ts'
import type { CodeMap } from '../code-map.ts'
import { isVendored } from '../listing.ts'
import { folderOf, foldersAround, memo } from '../resolve/project.ts'
import { isInSample, isUnder } from '../testing/spot.ts'
import { MAP_FILES, type MapFile, parseMapFile } from './map-file.ts'

export interface Layout extends MapFile {
  /** Absent when the services were inferred. */
  file?: string
  servicesOf(path: string): string[]
  /** The services on whose behalf a file calls. A test calls for none, unless the service is a suite of tests. */
  callingAs(path: string): string[]
}

const MANIFEST =
  /\/(?:package\.json|pyproject\.toml|setup\.py|go\.mod|Cargo\.toml|pom\.xml|build\.gradle(?:\.kts)?|build\.zig|[^/]+\.csproj)$/
const USUAL_HOME = /^(?:services|apps|packages)\/[^/]+(?=\/)/

export function readLayout(map: CodeMap): Layout {
  const file = MAP_FILES.find((path) => map.blobId(path))
  return layoutOf(file ? parseMapFile(map.read(file) ?? '', file) : inferred(map), file)
}

export function layoutOf(described: MapFile, file?: string): Layout {
  const matchers = [...described.services].map(([name, globs]) => ({ name, matches: matcher(globs) }))
  const servicesOf = memo((path: string) => matchers.flatMap(({ name, matches }) => (matches(path) ? name : [])))
  const isSuite = (name: string): boolean =>
    described.services.get(name)?.every((glob) => glob.startsWith('!') || isTestPath(`${glob}/`)) ?? false
  const callingAs = memo((path: string) => servicesOf(path).filter((name) => !isTestPath(path) || isSuite(name)))
  return { ...described, file, servicesOf, callingAs }
}

/** A path from the top stands for all that is in it, and `!glob` takes away. */
function matcher(globs: string[]): (path: string) => boolean {
  const anyOf = (written: string[]): ((path: string) => boolean) => {
    const places = written.map((glob) => glob.replace(/^\.?\/|^\.$|\/$/g, ''))
    const matches = picomatch(
      places.filter(Boolean).flatMap((glob) => [glob, `${glob}/**`]),
      { dot: true, nonegate: true },
    )
    return (path) => places.some((place) => isUnder(place, path)) || matches(path)
  }
  const wanted = anyOf(globs.filter((glob) => !glob.startsWith('!')))
  const unwanted = anyOf(globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1)))
  return (path) => wanted(path) && !unwanted(path)
}

/** A service for each package below the top, if there are several. */
export function inferred({ allPaths, paths }: CodeMap): MapFile {
  const found = [
    ...allPaths.filter((path) => MANIFEST.test(path)).map(folderOf),
    ...paths.flatMap((path) => USUAL_HOME.exec(path) ?? []),
  ]
  const real = [...new Set(found)].filter(
    (folder) => ![isInSample, isTestPath, isVendored].some((is) => is(`${folder}/`)),
  )
  // A folder of packages is none itself, unless it has code of its own.
  const isReal = new Set(real)
  const withCode = new Set(
    real.length > 1 ? paths.map((path) => foldersAround(path).find((each) => isReal.has(each))) : [],
  )
  const inside = (folder: string): string[] => real.filter((other) => isUnder(folder, other)).sort()
  const folders = real.filter((folder) => withCode.has(folder) || inside(folder).length === 0).sort()
  const depthOf = (folder: string): number => folder.split('/').length
  const nameOf = (folder: string): string => {
    const name = posix.basename(folder)
    const hasRival = folders.some(
      (other) => other !== folder && posix.basename(other) === name && depthOf(other) <= depthOf(folder),
    )
    return hasRival ? folder : name
  }
  const globsOf = (folder: string): string[] => [folder, ...inside(folder).map((other) => `!${other}`)]
  const services = new Map(folders.length > 1 ? folders.map((folder) => [nameOf(folder), globsOf(folder)]) : [])
  return { services, relatives: new Map(), externals: new Map() }
}
