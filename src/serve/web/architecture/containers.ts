// The two levels that draw groups of files: the containers, and what is inside one.
import type { CodeMap } from '../../../codemap/code-map.ts'
import { memo } from '../../../codemap/resolve/project.ts'
import type { ServiceGraph } from '../../../codemap/services/graph.ts'
import { readLayout } from '../../../codemap/services/layout.ts'
import { CcgError } from '../../../errors.ts'
import { plural } from '../../../text.ts'
import { productAmong } from '../../product.ts'
import { address, codeAddress } from '../address.ts'
import type { Arrow, Box, Drawing, Touched } from './diagram.ts'
import { simplify, sumArrows } from './simplify.ts'

/** A service, a folder (ending in a slash) or a file. */
interface Part {
  id: string
  label: string
  kind: 'service' | 'folder' | 'file'
  href: string
  about?: string
}

export interface Inside {
  service?: string
  folder: string
}

export const componentsAddress = ({ service, folder }: Inside): string =>
  address('architecture', { level: 'components', service, path: folder })

/** The services, or else the top folders. */
export function containers(map: CodeMap, touched: Touched, services: ServiceGraph): Drawing {
  const partOf = containerFinder(map)
  const { boxes, arrows } = group(map, touched, map.paths, partOf)
  const isDrawn = (name: string): boolean => boxes.some(({ id }) => id === name)
  // A call over the network, or one that map.json declares, is no import.
  const others = services.edges
    .filter(({ from, to }) => isDrawn(from) && isDrawn(to))
    .filter(({ from, to }) => !arrows.some((arrow) => arrow.from === from && arrow.to === to))
    .map(({ from, to, calls }) => {
      const label = calls.length === 0 ? 'declared' : calls[0]?.transport
      return { from, to, weight: Math.max(calls.length, 1), label, dashed: true }
    })
  return simplify(boxes, [...arrows, ...others])
}

/** The files and folders directly inside a folder or service, and with `outside` the neighbours that they use. */
export function components(map: CodeMap, touched: Touched, { service, folder }: Inside, outside: boolean): Drawing {
  const { servicesOf } = readLayout(map)
  const paths = map.paths.filter((path) => path.startsWith(folder) && (!service || servicesOf(path).includes(service)))
  if (paths.length === 0) throw new CcgError('usage', `There is no source file in ${folder || service}.`)
  const [members, top, containerOf] = [new Set(paths), commonFolder(paths), containerFinder(map)]
  const home = containerOf(paths[0] as string).id
  const partOf = memo((path: string): Part => {
    if (members.has(path)) return childOf(top, path, service)
    if (containerOf(path).id !== home) return containerOf(path)
    const shared = commonFolder([top, path])
    return { ...childOf(shared, path, service), about: shared && `in ${shared}` }
  })
  const { boxes, arrows } = group(map, touched, paths, partOf)
  const own = new Set(boxes.map(({ id }) => id))
  const used = new Map(outside ? map.paths.map(partOf).map((part) => [part.id, part]) : [])
  const standIns = [...new Set(arrows.map(({ to }) => to))].flatMap((id) => {
    const part = own.has(id) ? undefined : used.get(id)
    return part ? { ...part, outside: true } : []
  })
  return simplify([...boxes, ...standIns], arrows)
}

function group(map: CodeMap, touched: Touched, paths: string[], partOf: (path: string) => Part) {
  const groups = new Map<string, { part: Part; files: string[] }>()
  for (const path of paths) {
    const part = partOf(path)
    if (!groups.get(part.id)?.files.push(path)) groups.set(part.id, { part, files: [path] })
  }
  // Tests, examples and tools use everything, which would hide how the product's own parts relate.
  const product = new Set(productAmong(paths))
  const boxes: Box[] = [...groups.values()].map(({ part, files }) => {
    const lines = plural(
      files.reduce((sum, path) => sum + (map.file(path)?.lines ?? 0), 0),
      'line',
    )
    const about = part.kind === 'file' ? lines : `${plural(files.length, 'file')} · ${lines}`
    const kind = files.some((path) => product.has(path)) ? part.kind : 'aside'
    return { ...part, kind, about, changed: files.some((path) => touched.files.has(path)) }
  })
  const arrows: Arrow[] = sumArrows(
    [...product].flatMap((path) => {
      const from = partOf(path).id
      return [...map.dependencies(path), ...map.edgesFrom(path).map(({ to }) => to.path)].map(
        (used): [string, string] => [from, partOf(used).id],
      )
    }),
  )
  return { boxes, arrows }
}

/** A folder that holds most of the code, such as src/, gives way to what is in it. */
function containerFinder(map: CodeMap): (path: string) => Part {
  const { servicesOf } = readLayout(map)
  const homes = new Map(map.paths.map((path) => [path, servicesOf(path)[0]]))
  const product = productAmong(map.paths)
  const main = mainFolder(
    product.filter((path) => !homes.get(path)),
    product.length * 0.7,
  )
  return (path) => {
    const service = homes.get(path)
    if (service)
      return { id: service, label: service, kind: 'service', href: componentsAddress({ service, folder: '' }) }
    const folder = path.startsWith(main) ? main : ''
    const part = childOf(folder, path)
    if (part.kind === 'file')
      return {
        id: `${folder}*`,
        label: folder ? `${folder}*` : 'root files',
        kind: 'folder',
        href: componentsAddress({ folder }),
      }
    return { ...part, label: part.id.split('/').length > 3 ? part.label : part.id }
  }
}

function mainFolder(paths: string[], enough: number, folder = ''): string {
  const counts = new Map<string, number>()
  for (const { id, kind } of paths.filter((path) => path.startsWith(folder)).map((path) => childOf(folder, path)))
    if (kind === 'folder') counts.set(id, (counts.get(id) ?? 0) + 1)
  const inner = [...counts].find(([, count]) => count > enough)?.[0]
  if (inner) return mainFolder(paths, enough, inner)
  // One with no folders of its own is a container itself.
  return counts.size > 1 ? folder : folder.replace(/[^/]+\/$/, '')
}

function childOf(folder: string, path: string, service?: string): Part {
  const label = /^[^/]*\/?/.exec(path.slice(folder.length))?.[0] ?? ''
  const id = folder + label
  return id === path
    ? { id, label, kind: 'file', href: codeAddress(path) }
    : { id, label, kind: 'folder', href: componentsAddress({ service, folder: id }) }
}

function commonFolder(paths: string[]): string {
  let folder = (paths[0] ?? '').replace(/[^/]*$/, '')
  while (!paths.every((path) => path.startsWith(folder))) folder = folder.replace(/[^/]*\/$/, '')
  return folder
}
