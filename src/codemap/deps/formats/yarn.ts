import { posix } from 'node:path'
import { parseSyml } from '@yarnpkg/parsers'
import picomatch from 'picomatch'
import { demand, type Neighbours, type Package, type Source } from '../package.ts'
import { type DependencyLists, declaredIn, sourceAt, splitSpecifier } from './node.ts'

interface Entry extends DependencyLists {
  version?: string
  /** Yarn 1. */
  resolved?: string
  /** Later versions. */
  resolution?: string
}

interface Manifest extends DependencyLists {
  workspaces?: string[] | { packages?: string[] }
}

// Yarn 1 passes over it, and its successor's parser does not.
const TRAILING_SPACE = /(?<![ \t])[ \t]+$/gm
const CLASSIC_HEADER = '# yarn lockfile v1\n'

export function readYarn(text: string, neighbours: Neighbours): Package[] {
  const berry = /^"?__metadata"?:/m.test(text)
  const { __metadata, ...lock }: Record<string, Entry> = parseSyml(
    berry ? text : CLASSIC_HEADER + text.replace(TRAILING_SPACE, ''),
  )
  const entries = Object.entries(lock)
  const own = berry
    ? Object.values(lock).filter(({ resolution }) => resolution?.includes('@workspace:'))
    : manifests(neighbours)
  const declared = new Set(own.flatMap(declaredIn).map(([name, range]) => plain(`${name}@${range}`)))
  const locked = new Set(Object.keys(lock).flatMap((key) => key.split(/, */).map(plain)))
  // `resolutions` can replace what was asked for, which leaves only the name to go by.
  const replaced = new Set([...declared].filter((each) => !locked.has(each)).map((each) => splitSpecifier(each)[0]))
  return entries.map(([key, { version, resolved, resolution }]) => {
    demand(version, `${splitSpecifier(key)[0]} has no version`)
    const wanted = key.split(/, */)
    const direct = wanted.some(
      (specifier) => declared.has(plain(specifier)) || replaced.has(splitSpecifier(specifier)[0]),
    )
    const [name, reference] = splitSpecifier(resolution ?? (wanted[0] as string).replace(/^.+?@npm:(?=.+@)/, ''))
    const source = resolution ? referenced(reference) : sourceAt(resolved ?? /^(?:file|link):/.exec(reference)?.[0])
    return { name, version, direct, ...source }
  })
}

const plain = (specifier: string): string => specifier.replace('@npm:', '@').replace(/::.*/, '')

function referenced(reference: string): Source {
  if (reference.startsWith('workspace:')) return { origin: 'workspace' }
  if (reference.startsWith('patch:')) return referenced(splitSpecifier(decodeURIComponent(reference.slice(6)))[1])
  if (!reference.startsWith('npm:')) return sourceAt(reference)
  const archive = /__archiveUrl=([^&]+)/.exec(reference)?.[1]
  return { origin: 'registry', location: archive && decodeURIComponent(archive) }
}

/** Yarn 1 does not record who asked for what, so the package.json of each workspace is read. */
function manifests({ read, list }: Neighbours): Manifest[] {
  const root: Manifest = JSON.parse(read(['package.json'])[0] ?? '{}')
  const globs = (Array.isArray(root.workspaces) ? root.workspaces : root.workspaces?.packages) ?? []
  const wanted = globs.filter((glob) => !glob.startsWith('!')).map((glob) => posix.join(glob, 'package.json'))
  const isMember = picomatch(wanted)
  const members = wanted.length > 0 ? list().filter((path) => isMember(path)) : []
  return [root, ...read(members).map((text) => JSON.parse(text ?? '{}'))]
}
