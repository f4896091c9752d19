import { posix } from 'node:path'
import type { CodeMap } from '../../../codemap/code-map.ts'
import { type Definition, isCall, isCallable, isType } from '../../../codemap/facts.ts'
import { plural } from '../../../text.ts'
import { withoutOverloads } from '../../overloads.ts'
import { isProduct } from '../../product.ts'
import { codeAddress, logicAddress } from '../address.ts'
import type { Box, Drawing, Touched } from './diagram.ts'
import { simplify, sumArrows } from './simplify.ts'

/** A file's functions and types, in source order. */
export const drawnDefinitions = (map: CodeMap, path: string): Definition[] =>
  withoutOverloads(map.file(path)?.definitions.filter((each) => isCallable(each) || isType(each)) ?? [])

export const hasLogic = (definition: Definition): boolean => isCallable(definition) && !definition.bodiless

/** One file's definitions and their calls. With `outside`, a box stands in for each file that it calls or, tests and examples aside, is called by. */
export function code(map: CodeMap, touched: Touched, path: string, line: number, outside: boolean): Drawing {
  const definitions = drawnDefinitions(map, path)
  const boxes: Box[] = definitions.map((each) => ({
    id: each.id,
    label: each.name,
    about: each.owner ? `in ${each.owner}` : isType(each) ? each.kind : undefined,
    kind: isType(each) ? 'type' : 'function',
    href: hasLogic(each) ? logicAddress(each.id) : codeAddress(path, each.line),
    changed: touched.definitions.has(each.id),
    lines: [each.start.line, each.end.line],
  }))
  const own = new Set(boxes.map(({ id }) => id))
  const incoming = outside
    ? definitions.flatMap(map.callers).filter((edge) => edge.path !== path && isProduct(edge.path))
    : []
  const pairs = [...map.edgesFrom(path), ...incoming].flatMap(({ use, path: site, from, to }): [string, string][] => {
    const ends = [site === path ? from?.id : `from ${site}`, to.path === path ? to.id : `to ${to.path}`] as const
    if (!isCall(use) || !ends[0] || (site === path && !own.has(ends[0]))) return []
    return own.has(ends[1]) || (outside && to.path !== path) ? [[ends[0], ends[1]]] : []
  })
  const standIns = [...new Set(pairs.flat())].filter((id) => !own.has(id)).map(standIn)
  const pinned = definitions.findLast(({ start, end }) => start.line <= line && line <= end.line)
  const drawing = simplify([...boxes, ...standIns], sumArrows(pairs), pinned?.id)
  const ambiguous = map.file(path) ? map.ambiguousIn(path).length : 0
  if (ambiguous > 0) drawing.notes.push(`${plural(ambiguous, 'ambiguous call')} not drawn`)
  return drawing
}

function standIn(id: string): Box {
  const path = id.slice(id.indexOf(' ') + 1)
  return {
    id,
    label: posix.basename(path),
    about: posix.dirname(path),
    kind: 'file',
    href: codeAddress(path),
    outside: true,
  }
}
