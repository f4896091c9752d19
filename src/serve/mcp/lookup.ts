// From a query to definitions.
import type { CodeMap } from '../../codemap/code-map.ts'
import type { Definition } from '../../codemap/facts.ts'
import type { Repo } from '../../git/repo.ts'
import { didYouMean } from '../../nearest.ts'
import { withoutOverloads } from '../overloads.ts'
import { productFirst } from '../product.ts'
import { type Filter, type TextHit, textHits } from './code.ts'
import { type Paging, page, underPath } from './page.ts'

/** The likeliest first. */
export function named(map: CodeMap, name: string): Definition[] {
  const rank = ({ exported, owner }: Definition): number => (exported ? 0 : 2) + (owner ? 1 : 0)
  return productFirst(withoutOverloads(map.definitions(name.trim())).sort((a, b) => rank(a) - rank(b)))
}

/** Names that start with the query come first, and among those the shortest. */
export function* matching(
  map: CodeMap,
  query: string,
  fits: (definition: Definition) => boolean,
): Generator<Definition> {
  const steps = query.trim().toLowerCase().split(/\.|::/)
  const [part = '', owner = ''] = steps.toReversed()
  const rank = (name: string): number => name.length + (name.toLowerCase().startsWith(part) ? 0 : 1000)
  const names = map.names().filter((name) => name.toLowerCase().includes(part))
  for (const name of names.sort((a, b) => rank(a) - rank(b))) {
    yield* named(map, name).filter((each) => fits(each) && (each.owner ?? '').toLowerCase().includes(owner))
  }
}

export function textPage(repo: Repo, map: CodeMap, query: string, paging: Paging, isInside: Filter): string[] {
  return page(
    textHits(repo, map, query, isInside),
    paging,
    30,
    underPath(({ line, text }: TextHit) => `${line}: ${text}`),
  )
}

/** What to say when no definition is found. */
export function miss(repo: Repo, map: CodeMap, query: string, isInside: Filter): string[] {
  const name = query.trim().split(/\.|::/).at(-1) ?? ''
  const others = map.names().filter((each) => each !== query)
  const asText = textPage(repo, map, query, { limit: 10 }, isInside)
  return [
    [`No definition matches ${query}.`, ...didYouMean(name, others)].join(' '),
    ...(asText.length > 0 ? ['As text, skipped code included (page on with find, kind text):', ...asText] : []),
  ]
}
