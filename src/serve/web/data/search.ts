import type { Definition } from '../../../codemap/facts.ts'
import { isProduct } from '../../product.ts'
import { codeAddress, logicAddress, type Query } from '../address.ts'
import { hasLogic } from '../architecture/code.ts'
import type { Site } from '../site.ts'

export interface Hit {
  name: string
  kind: string
  place: string
  href: string
}

const [MOST_DEFINITIONS, MOST_FILES] = [14, 8]

/** Definitions and files whose name holds `q`. */
export async function search({ live }: Site, { q = '' }: Query): Promise<Hit[]> {
  const wanted = q.trim().toLowerCase()
  if (!wanted) return []
  const map = await live.current()
  const best = (names: string[], most: number): string[] =>
    names
      .filter((name) => name.toLowerCase().includes(wanted))
      .sort((a, b) => a.length - b.length)
      .slice(0, most)
  const definitions = [...new Set([q.trim(), ...best(map.names(), MOST_DEFINITIONS)])]
    .flatMap((name) => map.definitions(name))
    .filter(({ kind }) => kind !== 'test')
    .sort((a, b) => Number(isAside(a)) - Number(isAside(b)))
    .slice(0, MOST_DEFINITIONS)
  return [
    ...definitions.map((each) => ({
      name: each.qualifiedName,
      kind: each.kind,
      place: `${each.path}:${each.line}`,
      href: hasLogic(each) ? logicAddress(each.id) : codeAddress(each.path, each.line),
    })),
    ...best(map.paths, MOST_FILES).map((path) => ({ name: path, kind: 'file', place: '', href: codeAddress(path) })),
  ]
}

const isAside = ({ path, local = false }: Definition): boolean => local || !isProduct(path)
