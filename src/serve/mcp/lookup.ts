// From a query to definitions.
import type { CodeMap } from '../../codemap/code-map.ts'
import type { Definition } from '../../codemap/facts.ts'
import type { Repo } from '../../git/repo.ts'
import { didYouMean } from '../../nearest.ts'
import { isSample } from '../../review/categories.ts'
import { type Filter, type TextHit, textHits } from './code.ts'
import { type Paging, page, underPath } from './page.ts'

/** The product's own code comes before tests, examples and documents. */
export const samplesLast = <Item extends { path: string }>(items: Item[]): Item[] => {
  const samples = new Set(
    [...new Set(items.map(({ path }) => path))].filter((path) => isSample(path) || /^docs?\//.test(path)),
  )
  return items.toSorted((a, b) => Number(samples.has(a.path)) - Number(samples.has(b.path)))
}

/** An overload's signature gives way to the function's body. */
export function named(map: CodeMap, name: string): Definition[] {
  const all = map.definitions(name.trim())
  const key = ({ path, qualifiedName }: Definition): string => `${path}#${qualifiedName}`
  const rank = ({ exported, owner }: Definition): number => (exported ? 0 : 2) + (owner ? 1 : 0)
  const withBody = new Set(all.filter(({ parameters, bodiless }) => parameters && !bodiless).map(key))
  const kept = all.filter((each) => !each.bodiless || !withBody.has(key(each)))
  return samplesLast(kept.sort((a, b) => rank(a) - rank(b)))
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
