import type { CodeMap } from '../../../codemap/code-map.ts'
import type { ServiceCall, ServiceGraph } from '../../../codemap/services/graph.ts'
import { plural } from '../../../text.ts'
import { address, codeAddress } from '../address.ts'
import type { Arrow, Box, Drawing, Touched } from './diagram.ts'
import { importedPackages } from './packages.ts'
import { simplify } from './simplify.ts'

const SYSTEM = '.'
const MOST_OUTSIDE = 8

/** The repository among its peers, the endpoints that nobody serves, and the packages that it imports. */
export function context(name: string, map: CodeMap, touched: Touched, services: ServiceGraph): Drawing {
  const lines = map.paths.reduce((sum, path) => sum + (map.file(path)?.lines ?? 0), 0)
  const about = `${plural(map.paths.length, 'file')} · ${plural(lines, 'line')}`
  const href = address('architecture', { level: 'containers' })
  const boxes: Box[] = [{ id: SYSTEM, label: name, about, kind: 'system', href, changed: touched.files.size > 0 }]
  const arrows: Arrow[] = []
  const link = (from: string, to: string, calls: ServiceCall[]): void => {
    const label = [...new Set(calls.flatMap(({ transport }) => transport ?? []))].join(', ')
    arrows.push({ from, to, weight: Math.max(calls.length, 1), label, dashed: calls.length === 0 })
  }
  for (const { name: peer, notChecked } of services.externals) {
    const id = `peer ${peer}`
    boxes.push({ id, label: peer, about: notChecked ? 'peer · surface not read' : 'peer', kind: 'peer' })
    const [sent, received] = [
      services.edges.filter(({ to }) => to === peer),
      services.edges.filter(({ from }) => from === peer),
    ]
    if (sent.length > 0)
      link(
        SYSTEM,
        id,
        sent.flatMap(({ calls }) => calls),
      )
    if (received.length > 0)
      link(
        id,
        SYSTEM,
        received.flatMap(({ calls }) => calls),
      )
  }
  for (const [target, call] of new Map(services.unanswered.map((call) => [call.target, call]))) {
    const id = `endpoint ${boxes.length}`
    boxes.push({
      id,
      label: target,
      about: 'nobody serves it',
      kind: 'endpoint',
      href: codeAddress(call.path, call.line),
    })
    link(SYSTEM, id, [call])
  }
  for (const [label, files] of importedPackages(map)) {
    const id = `package ${label}`
    boxes.push({ id, label, about: `imported by ${plural(files, 'file')}`, kind: 'package', outside: true })
    arrows.push({ from: SYSTEM, to: id, weight: files, dashed: true })
  }
  return simplify(boxes, arrows, SYSTEM, MOST_OUTSIDE)
}
