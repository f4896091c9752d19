import { isTable } from '../../collections.ts'
import { parseJsonFile, shapeError } from '../../config/json-file.ts'
import { CcgError } from '../../errors.ts'
import { didYouMean } from '../../nearest.ts'
import { schema } from './map-file.schema.ts'
import { validate } from './map-file.validate.js'

/** The first that exists is read. The second is another tool's, whose other keys are passed over. */
export const MAP_FILES = ['.ccg/map.json', '.ccc/map.json'] as const

export interface External {
  repo?: string
  lang?: string
  /** A checkout. When it exists it wins over `surface`. */
  path?: string
  /** A file, a folder or a URL. */
  surface?: string
  /** `env:VAR`. */
  auth?: string
}

export interface MapFile {
  name?: string
  services: Map<string, string[]>
  /** Each name with those that it calls. */
  relatives: Map<string, string[]>
  externals: Map<string, External>
}

interface Written {
  name?: string
  services?: Record<string, string | string[]>
  relatives?: Record<string, string[]>
  deps?: Record<string, string[]>
  externals?: Record<string, External>
}

export function parseMapFile(text: string, file: string): MapFile {
  const { value = {}, placeOf } = parseJsonFile(text, file)
  const isForeign = file !== MAP_FILES[0] && isTable(value)
  const written = isForeign
    ? Object.fromEntries(Object.entries(value).filter(([key]) => key in schema.properties))
    : value
  if (!validate<Written>(written)) throw shapeError(validate.errors ?? [], placeOf)
  const fail = (path: string[], problem: string, ...hints: string[]): never => {
    throw new CcgError('usage', `${placeOf(path)}: ${problem}.`, ...hints)
  }
  const services = new Map(Object.entries(written.services ?? {}).map(([name, globs]) => [name, [globs].flat()]))
  const externals = new Map(Object.entries(written.externals ?? {}))
  for (const [name, { auth }] of externals) {
    if (services.has(name)) fail(['externals', name], `"${name}" is both a service and an external`)
    if (auth && !/^env:\w+$/.test(auth)) fail(['externals', name, 'auth'], 'auth must name a variable, as env:NAME')
  }
  const known = [...services.keys(), ...externals.keys()]
  const relatives = new Map<string, string[]>()
  for (const key of ['relatives', 'deps'] as const) {
    for (const [name, callees] of Object.entries(written[key] ?? {})) {
      const unknown = [name, ...callees].find((each) => !known.includes(each))
      if (unknown) fail([key, name], `"${unknown}" is no service or external`, ...didYouMean(unknown, known))
      relatives.set(name, [...(relatives.get(name) ?? []), ...callees])
    }
  }
  return { name: written.name, services, relatives, externals }
}
