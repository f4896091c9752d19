// A private package's name must not reach OSV, and an advisory for a public one of that name would not apply to it.
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { parse as parseIni } from 'ini'
import { load } from 'js-yaml'
import picomatch from 'picomatch'
import type { Workspace } from '../../config/load.ts'
import { configHome, homeFolder } from '../../config/locations.ts'
import { readText } from '../../files.ts'
import type { Ecosystem } from '../../records/dependencies.ts'
import type { LockChange } from './locks.ts'
import { hostOf, type Package } from './package.ts'

/** What a package manager's own settings say. */
interface Registries {
  /** Where a package may come from when the lock file does not say. */
  locations: string[]
  /** Globs of private names. */
  names: string[]
  namedIn?: string
}

interface Surroundings {
  /** The lock file's folder and those above it, to the top of the work tree. */
  folders: string[]
  home: string
  env: NodeJS.ProcessEnv
}

const PUBLIC_HOSTS = [
  'registry.npmjs.org',
  'registry.npmjs.com',
  'registry.yarnpkg.com',
  'registry.npmmirror.com',
  'registry.npm.taobao.org',
  'index.crates.io',
  'pypi.org',
  'pypi.python.org',
  'api.nuget.org',
  'www.nuget.org',
]

const REGISTRIES: Partial<Record<Ecosystem, (around: Surroundings) => Registries>> = {
  npm: ofNode,
  Go: ofGo,
  NuGet: ofNuget,
}

/** For the packages of one lock file: why OSV is not asked about this one, if it is not. */
export function reasonsToWithhold(
  { repo, settings }: Workspace,
  lock: LockChange,
): (each: Package) => string | undefined {
  const steps = lock.file.split('/')
  const folders = steps.map((_, depth) => join(repo.root, ...steps.slice(0, depth)))
  const around = { folders, home: homeFolder(repo.env), env: repo.env }
  const { locations, names, namedIn } = REGISTRIES[lock.ecosystem]?.(around) ?? { locations: [], names: [] }
  const mirrors = settings.get('CCG_AUDIT_MIRRORS').map((mirror) => hostOf(mirror) ?? hostOf(`//${mirror}`))
  const open = new Set([...PUBLIC_HOSTS, ...mirrors])
  const [isListed, isPrivate] = [matcher(settings.get('CCG_AUDIT_PRIVATE')), matcher(names)]
  return ({ name, version, origin, location, unpinned }) => {
    if (origin !== 'registry')
      return `from a ${origin === 'git' ? 'git repository' : origin === 'url' ? 'URL' : 'path'}`
    if (isListed(name)) return 'named in CCG_AUDIT_PRIVATE'
    if (isPrivate(name)) return `private by ${namedIn}`
    const closed = (location ? [location] : locations).find((place) => !open.has(hostOf(place) ?? ''))
    if (closed) return `from another registry (${hostOf(closed) ?? 'no host'})`
    return unpinned || !version ? 'not pinned to one version' : undefined
  }
}

// A pattern also covers what is under it, as in GOPRIVATE.
function matcher(globs: string[]): (name: string) => boolean {
  const patterns = globs.map((glob) => glob.replace(/\/$/, '')).filter(Boolean)
  return picomatch(
    patterns.flatMap((glob) => [glob, `${glob}/**`]),
    { nocase: true, dot: true, nonegate: true },
  )
}

function ofNode({ folders, home, env }: Surroundings): Registries {
  const texts = (name: string): string[] => [home, ...folders].flatMap((folder) => readText(join(folder, name)) ?? [])
  const userConfig = env.NPM_CONFIG_USERCONFIG ?? env.npm_config_userconfig
  const npm: Record<string, string> = Object.assign(
    {},
    ...[(userConfig && readText(userConfig)) || '', ...texts('.npmrc')].map((text) => parseIni(text)),
  )
  const yarn = texts('.yarnrc.yml').map(
    (text) => (load(text) ?? {}) as { npmRegistryServer?: string; npmScopes?: object },
  )
  const registry = env.NPM_CONFIG_REGISTRY ?? env.npm_config_registry ?? npm.registry
  const scopes = [
    ...Object.keys(npm).flatMap((key) => /^@(.+):registry$/.exec(key)?.[1] ?? []),
    ...yarn.flatMap(({ npmScopes }) => Object.keys(npmScopes ?? {})),
  ]
  return {
    locations: [registry, ...yarn.map(({ npmRegistryServer }) => npmRegistryServer)].flatMap((url) => url || []),
    names: scopes.map((scope) => `@${scope}`),
    namedIn: 'its scope',
  }
}

function ofGo({ home, env }: Surroundings): Registries {
  const folder = process.platform === 'darwin' ? join(home, 'Library/Application Support') : configHome(env)
  const saved = parseIni(readText(env.GOENV || join(folder, 'go/env')) ?? '')
  const names = ['GOPRIVATE', 'GONOPROXY', 'GONOSUMDB'].flatMap((name) =>
    String(env[name] || saved[name] || '').split(','),
  )
  return { locations: [], names: names.map((name) => name.trim()), namedIn: 'GOPRIVATE' }
}

function ofNuget({ folders, home }: Surroundings): Registries {
  const configs = [join(home, '.nuget/NuGet'), ...folders]
    .filter(existsSync)
    .flatMap((folder) =>
      readdirSync(folder).flatMap((name) =>
        name.toLowerCase() === 'nuget.config' ? (readText(join(folder, name)) ?? []) : [],
      ),
    )
  const sections = configs.map(
    (text) => /<packageSources>.*?<\/packageSources>/s.exec(text.replace(/<!--.*?-->/gs, ''))?.[0],
  )
  return {
    locations: [...sections.join().matchAll(/\bvalue=["']([^"']+)/g)].map(([, url]) => url as string),
    names: [],
  }
}
