import { FAILSAFE_SCHEMA, loadAll } from 'js-yaml'
import { demand, type Package, type Source } from '../package.ts'
import { type DependencyLists, declaredIn, sourceAt, splitSpecifier } from './node.ts'

type Importer = DependencyLists<string | { version: string }>

interface Lock extends Importer {
  lockfileVersion?: string
  importers?: Record<string, Importer | null>
  packages?: Record<string, Entry>
}

interface Entry {
  name?: string
  version?: string
  resolution?: { tarball?: string; directory?: string; repo?: string; commit?: string }
}

// The file may start with a second document, which locks pnpm itself.
export function readPnpm(text: string): Package[] {
  const documents = loadAll(text, null, { schema: FAILSAFE_SCHEMA }).filter(Boolean) as Lock[]
  demand(documents.length > 0, 'it is empty')
  return documents.flatMap(packagesOf)
}

function packagesOf(lock: Lock): Package[] {
  const format = Number.parseInt(lock.lockfileVersion ?? '', 10)
  demand(format >= 5 && format <= 9, `lockfileVersion ${lock.lockfileVersion ?? '(none)'} is not supported`)
  // Version 5 writes /name/1.0.0_peers, 6 /name@1.0.0(peers), and 9 drops the slash.
  const plain = (key: string): string =>
    format === 5
      ? key.replace(/^\/((?:@[^/]+\/)?[^/]+)\/([^_]+).*/, '$1@$2')
      : key.replace(/^\//, '').replace(/\(.*/, '')
  const direct = new Set(
    Object.values(lock.importers ?? { '.': lock })
      .flatMap((importer) => declaredIn(importer ?? {}))
      .flatMap(([name, entry]) => {
        const wanted = typeof entry === 'string' ? entry : entry.version
        // An alias gives the whole key.
        return [plain(wanted), plain(`/${name}${format === 5 ? '/' : '@'}${wanted}`)]
      }),
  )
  return Object.entries(lock.packages ?? {}).map(([key, entry]) => {
    const [name, version] = splitSpecifier(plain(key))
    return {
      name: entry.name ?? name,
      version: entry.version ?? (version.includes(':') ? '' : version),
      direct: direct.has(plain(key)),
      ...sourceOf(entry, format < 9 && !key.startsWith('/') ? key : undefined),
    }
  })
}

function sourceOf({ resolution = {} }: Entry, hostedKey?: string): Source {
  const { repo, commit, directory, tarball } = resolution
  if (repo) return { origin: 'git', location: `${repo}#${commit}` }
  if (directory) return { origin: 'path' }
  return tarball || !hostedKey ? sourceAt(tarball) : { origin: 'registry', location: `//${hostedKey}` }
}
