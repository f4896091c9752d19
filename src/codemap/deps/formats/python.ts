import { parse } from 'smol-toml'
import { demand, type Neighbours, type Package, type Source } from '../package.ts'

type Table<Value> = Record<string, Value>

interface PoetryPackage {
  name: string
  version: string
  source?: { type: string; url: string; resolved_reference?: string }
}

interface PyProject {
  project?: { dependencies?: string[]; 'optional-dependencies'?: Table<string[]> }
  'dependency-groups'?: Table<unknown[]>
  tool?: { poetry?: PoetryGroup & { 'dev-dependencies'?: object; group?: Table<PoetryGroup> } }
}

type PoetryGroup = { dependencies?: object }
type Wanted = { name: string; version?: string }

interface UvPackage extends Wanted {
  source: Partial<Record<'registry' | 'git' | 'url' | 'editable' | 'virtual', string>>
  dependencies?: Wanted[]
  'optional-dependencies'?: Table<Wanted[]>
  'dev-dependencies'?: Table<Wanted[]>
}

/** The one spelling of a name that PEP 503 gives. */
export const pythonName = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, '-')

export function readPoetry(text: string, { read }: Neighbours): Package[] {
  const lock = parse(text) as { package?: PoetryPackage[]; metadata?: object }
  demand(lock.package ?? lock.metadata, 'it lists no package')
  const declared = new Set(declaredIn(parse(read(['pyproject.toml'])[0] ?? '') as PyProject).map(pythonName))
  return (lock.package ?? []).map(({ name, version, source }) => ({
    name: pythonName(name),
    version,
    direct: declared.has(pythonName(name)),
    ...poetrySource(source),
  }))
}

export function readUv(text: string): Package[] {
  const lock = parse(text) as { version?: number; package?: UvPackage[] }
  demand(lock.version === 1, `version ${lock.version ?? '(none)'} is not supported`)
  const packages = lock.package ?? []
  const declared = packages
    .filter(({ source }) => uvSource(source).origin === 'workspace')
    .flatMap((own) =>
      Object.values({ ...own['optional-dependencies'], '': own.dependencies ?? [] }).concat(
        Object.values(own['dev-dependencies'] ?? {}),
      ),
    )
    .flat()
  return packages.map(({ name, version = '', source }) => ({
    name,
    version,
    direct: declared.some((wanted) => wanted.name === name && (wanted.version ?? version) === version),
    ...uvSource(source),
  }))
}

function declaredIn({ project, tool: { poetry } = {}, 'dependency-groups': groups }: PyProject): string[] {
  const lists = [
    project?.dependencies,
    Object.values(project?.['optional-dependencies'] ?? {}),
    Object.values(groups ?? {}),
  ]
  const tables = [poetry, ...Object.values(poetry?.group ?? {})].map((group) => group?.dependencies)
  return [
    ...lists.flat(2).flatMap((line) => (typeof line === 'string' ? (/[\w.-]+/.exec(line) ?? []) : [])),
    ...[...tables, poetry?.['dev-dependencies']].flatMap((table) => Object.keys(table ?? {})),
  ]
}

function poetrySource(source: PoetryPackage['source']): Source {
  if (!source || source.type === 'legacy') return { origin: 'registry', location: source?.url }
  if (source.type === 'git') return { origin: 'git', location: `${source.url}#${source.resolved_reference}` }
  return source.type === 'url' ? { origin: 'url', location: source.url } : { origin: 'path' }
}

function uvSource({ registry, git, url, editable, virtual }: UvPackage['source']): Source {
  if (registry) return { origin: 'registry', location: registry }
  if (git ?? url) return { origin: git ? 'git' : 'url', location: git ?? url }
  return { origin: (editable ?? virtual ?? '..').startsWith('..') ? 'path' : 'workspace' }
}
