import * as z from 'zod'
import type { CodeMap, Site } from '../../../codemap/code-map.ts'
import { type Definition, isCallable, isType } from '../../../codemap/facts.ts'
import type { Repo } from '../../../git/repo.ts'
import { plural } from '../../../text.ts'
import { HANDLE, locate } from '../../edits/handles.ts'
import { productFirst } from '../../product.ts'
import { definitionLine, excerpt, sourceIn, under } from '../code.ts'
import { matching, miss, named, textPage } from '../lookup.ts'
import { orElse, PAGE, page, underPath } from '../page.ts'
import { FOLDER, type Tool, tool, WORD } from '../tool.ts'

interface Reference extends Site {
  sure: boolean
  /** Says which of several namesakes it leads to. */
  label: string
}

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
      path: FOLDER,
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
      const definitions = await meantBy(repo, map, symbol)
      if (definitions.length === 0) return miss(repo, map, symbol, under(repo))
      const heading = (definition: Definition): string => `${definition.path} ${definitionLine(repo, map, definition)}`
      if (definitions.length > MOST_NAMESAKES) {
        return [
          `${definitions.length} definitions have that name. Ask by handle:`,
          ...page(definitions, paging, 20, heading),
        ]
      }
      const found = definitions.map((definition, at) => {
        const label = definitions.length > 1 ? `#${at + 1} ` : ''
        const references = referencesTo(map, definition, label)
        return { references, summary: `${label}${heading(definition)}  (${factsAbout(map, definition, references)})` }
      })
      const references = found.flatMap((each) => each.references)
      const draw = underPath((reference: Reference) => referenceLine(repo, map, reference))
      return [...found.map(({ summary }) => summary), ...page(references, paging, 40, draw)]
    },
  }),
]

async function meantBy(repo: Repo, map: CodeMap, symbol: string): Promise<Definition[]> {
  if (!HANDLE.test(symbol)) return named(map, symbol)
  const { definition } = await locate(map, symbol, (path) => sourceIn(repo, map, path))
  return [map.definition(definition.id) ?? []].flat()
}

function referencesTo(map: CodeMap, definition: Definition, label: string): Reference[] {
  const byPlace = (a: Site, b: Site): number =>
    Number(a.path > b.path) - Number(a.path < b.path) || a.use.line - b.use.line
  const inOrder = (sites: Site[], sure: boolean): Reference[] =>
    productFirst(sites.toSorted(byPlace)).map((site) => ({ ...site, sure, label }))
  return [...inOrder(map.references(definition), true), ...inOrder(map.possibleCallers(definition), false)]
}

function factsAbout(map: CodeMap, definition: Definition, references: Reference[]): string {
  const files = new Set(references.map(({ path }) => path))
  const bases = definition.owner ? map.overridden(definition).map(({ qualifiedName }) => qualifiedName) : []
  const through = bases.length > 0 ? `; also runs for calls of ${bases.join(', ')}` : ''
  return `${plural(references.length, 'reference')} in ${plural(files.size, 'file')}${through}`
}

function referenceLine(repo: Repo, map: CodeMap, { path, use, from, label, sure }: Reference): string {
  const code = excerpt(sourceIn(repo, map, path)?.line(use.line) ?? '', use.name)
  const within = from && from.kind !== 'test' ? ` in ${from.name}` : ''
  return `${label}${use.line}${sure ? '' : '?'} ${use.kind}${within}: ${code}`
}
