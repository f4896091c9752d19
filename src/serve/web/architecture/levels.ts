import { diffSymbols } from '../../../codemap/changes/symbols.ts'
import type { CodeMap } from '../../../codemap/code-map.ts'
import { describeServices, type ServiceGraph } from '../../../codemap/services/graph.ts'
import { readLayout } from '../../../codemap/services/layout.ts'
import { CcgError } from '../../../errors.ts'
import { compare } from '../../../git/comparison.ts'
import { resolveRevision } from '../../../git/objects.ts'
import { address, codeAddress, logicAddress, type Query } from '../address.ts'
import { diff, maskedText } from '../data/code.ts'
import { logic } from '../flow/logic.ts'
import { latestOnly, repoName, type Site } from '../site.ts'
import { code } from './code.ts'
import { components, componentsAddress, containers } from './containers.ts'
import { context } from './context.ts'
import { type Box, boxAt, type Crumb, type Diagram, LEVELS, type Touched } from './diagram.ts'

const lastServices = latestOnly<ServiceGraph>()
const lastTouched = latestOnly<Touched>()

/** The diagram of one `level`, at a `service`, `path` or definition `id`. */
export async function architecture(site: Site, query: Query): Promise<Diagram> {
  const { level = 'context', service, path = '', id = '' } = query
  const map = await site.live.current()
  const touched = await lastTouched([map, resolveRevision(site.repo, 'HEAD')], () => touchedIn(site))
  const services = (): Promise<ServiceGraph> => lastServices([map], () => describeServices(site, map))
  const outside = query.outside !== 'off'
  const name = repoName(site.repo)
  const top = [
    { label: 'Context', href: address('architecture') },
    { label: name, href: address('architecture', { level: 'containers' }) },
  ]
  switch (level) {
    case 'context':
      return { level, crumbs: top.slice(0, 1), ...context(name, map, touched, await services()) }
    case 'containers':
      return { level, crumbs: top, ...containers(map, touched, await services()) }
    case 'components': {
      const folder = path.replace(/[^/]$/, '$&/')
      const drawing = components(map, touched, { service, folder }, outside)
      const root = { label: './', href: componentsAddress({ folder }) }
      return { level, crumbs: [...top, ...(folder || service ? crumbsTo(folder, service) : [root])], ...drawing }
    }
    case 'code': {
      const drawing = code(map, touched, path, Number(query.line), outside)
      return { level, path, crumbs: [...top, ...crumbsToFile(map, path)], ...drawing }
    }
    case 'logic': {
      const definition = map.definition(id)
      if (!definition) throw new CcgError('usage', `${id} is not defined in the work tree.`, 'Press / to search.')
      const text = maskedText(map, definition.path)
      if (typeof text !== 'string') throw new CcgError('usage', text.withheld)
      const last = { label: definition.qualifiedName, href: logicAddress(id) }
      const crumbs = [...top, ...crumbsToFile(map, definition.path), last]
      const drawing = await logic(map, touched, definition, text)
      if (touched.definitions.has(id)) await markNewStatements(site, definition.path, drawing.boxes)
      return { level, path: definition.path, crumbs, ...drawing }
    }
    default:
      throw new CcgError('usage', `level: expected ${LEVELS.join(', ')}, got "${level}".`)
  }
}

async function touchedIn({ repo }: Site): Promise<Touched> {
  const change = compare(repo, { worktree: true })
  const files = await diffSymbols(change.repo, change)
  return {
    files: new Set(files.map(({ path }) => path)),
    definitions: new Set(files.flatMap(({ symbols }) => symbols.flatMap(({ after }) => after?.id ?? []))),
  }
}

async function markNewStatements(site: Site, path: string, boxes: Box[]): Promise<void> {
  const { rows } = await diff(site, { scope: 'worktree', path })
  for (const { mark, line, spans } of rows) {
    const isCode = spans.some(([text, colour]) => colour !== 'comment' && /[^\s{}()[\];,]/.test(text))
    if (mark !== '+' || !isCode) continue
    const holder = boxAt(boxes, line)
    for (const box of boxes) if (box === holder || box.lines?.[0] === line) box.changed = true
  }
}

const crumbsToFile = (map: CodeMap, path: string): Crumb[] => [
  ...crumbsTo(path, readLayout(map).servicesOf(path)[0]),
  { label: path.slice(path.lastIndexOf('/') + 1), href: codeAddress(path) },
]

function crumbsTo(path: string, service?: string): Crumb[] {
  const names = path.split('/').slice(0, -1)
  const folders = names.map((label, at) => ({
    label,
    href: componentsAddress({ service, folder: `${names.slice(0, at + 1).join('/')}/` }),
  }))
  if (!service) return folders
  return [
    { label: service, href: componentsAddress({ service, folder: '' }) },
    ...folders.slice(names.indexOf(service) + 1),
  ]
}
