import * as z from 'zod'
import type { CodeMap, Site } from '../../../codemap/code-map.ts'
import { type Definition, isCallable, isType } from '../../../codemap/facts.ts'
import { isTestPath } from '../../../file-kinds.ts'
import type { Repo } from '../../../git/repo.ts'
import { didYouMean } from '../../../nearest.ts'
import { plural } from '../../../text.ts'
import { HANDLE, locate } from '../../edits/handles.ts'
import { definitionLine, excerpt, type Filter, sourceIn, type TextHit, textHits, under } from '../code.ts'
import { orElse, PAGE, type Paging, page, underPath } from '../page.ts'
import { type Tool, tool, WORD } from '../tool.ts'

const KINDS = {
  any: () => true,
  function: isCallable,
  type: isType,
  value: (definition: Definition) => !isCallable(definition) && !isType(definition),
}
const QUERY = WORD.regex(/^[^\n\0]*\S[^\n\0]*$/, 'expected one line of text')
const MOST_NAMESAKES = 10

export const searchTools: Tool[] = [
  tool({
    name: 'find',
    about:
      'Find definitions by name, part of a name or Owner.name. Gives each with its handle, lines and signature. ' +
      'Exact matches alone are shown, unless `partial`. Kind `text` searches every file as text.',
    input: {
      query: QUERY,
      kind: z.enum(['any', 'function', 'type', 'value', 'text']).optional(),
      path: WORD.optional().describe('Only in this file or folder'),
      partial: z.boolean().optional(),
      ...PAGE,
    },
    async run({ query, kind = 'any', path, partial, ...paging }, { workspace: { repo }, live }) {
      const map = await live.current()
      const isInside = under(repo, path)
      if (kind === 'text') return orElse(textPage(repo, map, query, paging, isInside), 'No file holds that text.')
      const fits = (definition: Definition): boolean => isInside(definition) && KINDS[kind](definition)
      const exact = named(map, query).filter(fits)
      const found = exact.length > 0 && !partial ? exact : matching(map, query, fits)
      const lines = page(
        found,
        paging,
        20,
        underPath((definition) => definitionLine(repo, map, definition)),
      )
      return lines.length > 0 ? lines : miss(repo, map, query, isInside)
    },
  }),

  tool({
    name: 'references',
    about:
      'Every call, use, import and re-export of a definition, under any alias, with its handle. ' +
      'A `?` marks a call that may mean another definition.',
    input: { symbol: QUERY.describe('A name, Owner.name or a handle'), ...PAGE },
    async run({ symbol, ...paging }, { workspace: { repo }, live }) {
      const map = await live.current()
      const ids = HANDLE.test(symbol) && [
        (await locate(map, symbol, (path) => sourceIn(repo, map, path))).definition.id,
      ]
      const definitions = ids ? ids.flatMap((id) => map.definition(id) ?? []) : named(map, symbol)
      if (definitions.length === 0) return miss(repo, map, symbol, () => true)
      const heading = (definition: Definition): string => `${definition.path} ${definitionLine(repo, map, definition)}`
      if (definitions.length > MOST_NAMESAKES) {
        return [
          `${definitions.length} definitions have that name. Ask by handle:`,
          ...page(definitions, paging, 20, heading),
        ]
      }
      const sites = definitions.map((definition) => sitesOf(map, definition))
      const rows = sites.flatMap((own, at) =>
        own.map((site) => ({ ...site, of: definitions.length > 1 ? `#${at + 1} ` : '' })),
      )
      return [
        ...definitions.map((definition, at) => {
          const own = sites[at] ?? []
          const count = `${plural(own.length, 'reference')} in ${plural(new Set(own.map(({ path }) => path)).size, 'file')}`
          return `${definitions.length > 1 ? `#${at + 1} ` : ''}${heading(definition)}  (${count})`
        }),
        ...page(
          rows,
          paging,
          40,
          underPath(({ path, use, from, of, sure }) => {
            const code = excerpt(sourceIn(repo, map, path)?.line(use.line) ?? '', use.name)
            return `${of}${use.line}${sure ? '' : '?'} ${use.kind}${from && from.kind !== 'test' ? ` in ${from.name}` : ''}: ${code}`
          }),
        ),
      ]
    },
  }),
]

const testsLast = <Item extends { path: string }>(items: Item[]): Item[] => {
  const tests = new Set([...new Set(items.map(({ path }) => path))].filter(isTestPath))
  return items.toSorted((a, b) => Number(tests.has(a.path)) - Number(tests.has(b.path)))
}

const named = (map: CodeMap, name: string): Definition[] => testsLast(map.definitions(name.trim()))

/** Names that start with the query come first, and among those the shortest. */
function* matching(map: CodeMap, query: string, fits: (definition: Definition) => boolean): Generator<Definition> {
  const steps = query.trim().toLowerCase().split(/\.|::/)
  const [part = '', owner = ''] = steps.toReversed()
  const rank = (name: string): number => name.length + (name.toLowerCase().startsWith(part) ? 0 : 1000)
  const names = map.names().filter((name) => name.toLowerCase().includes(part))
  for (const name of names.sort((a, b) => rank(a) - rank(b))) {
    yield* named(map, name).filter((each) => fits(each) && (each.owner ?? '').toLowerCase().includes(owner))
  }
}

function sitesOf(map: CodeMap, definition: Definition): (Site & { sure: boolean })[] {
  const inOrder = (sites: Site[], sure: boolean) =>
    testsLast(
      sites.toSorted((a, b) => Number(a.path > b.path) - Number(a.path < b.path) || a.use.line - b.use.line),
    ).map((site) => ({ ...site, sure }))
  return [...inOrder(map.references(definition), true), ...inOrder(map.possibleCallers(definition), false)]
}

function textPage(repo: Repo, map: CodeMap, query: string, paging: Paging, isInside: Filter): string[] {
  return page(
    textHits(repo, map, query, isInside),
    paging,
    30,
    underPath(({ line, text }: TextHit) => `${line}: ${text}`),
  )
}

function miss(repo: Repo, map: CodeMap, query: string, isInside: Filter): string[] {
  const name = query.trim().split(/\.|::/).at(-1) ?? ''
  const others = map.names().filter((each) => each !== query)
  const asText = textPage(repo, map, query, { limit: 10 }, isInside)
  return [
    [`No definition matches ${query}.`, ...didYouMean(name, others)].join(' '),
    ...(asText.length > 0 ? ['As text, skipped code included (page on with find, kind text):', ...asText] : []),
  ]
}
