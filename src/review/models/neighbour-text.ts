import type { Workspace } from '../../config/load.ts'
import { decode } from '../../files.ts'
import { readObjects } from '../../git/objects.ts'
import { scrub } from '../../providers/scrub.ts'
import type { Neighbourhood } from '../collateral/neighbours.ts'
import type { Withheld } from './withheld.ts'

const MOST_CALLERS = 6
const MOST_CALLEES = 6
const AROUND_A_CALL = 2
const LINES_OF_A_CALLEE = 12
const LONGEST_LINE = 200

interface Quote {
  heading: string
  path: string
  first: number
  last: number
}

/** For a changed file, the code that calls its changed functions and the code that they call. */
export function quoteNeighbours(
  { repo, settings }: Workspace,
  tree: string,
  neighbours: Neighbourhood[],
  withheld: Withheld,
): (path: string) => string[] {
  const quotes = neighbours.map((one) => ({ of: one.definition.path, shown: quotesOf(one, withheld) }))
  const paths = [...new Set(quotes.flatMap(({ shown }) => shown.map(({ path }) => path)))]
  const blobs = readObjects(
    repo,
    paths.map((path) => `${tree}:${path}`),
  )
  // Whole files, because a few lines may show only the middle of a private key.
  const lines = new Map(
    paths.map((path, at) => [path, scrub(settings, decode(blobs[at] ?? Buffer.alloc(0))).split(/\r?\n/)]),
  )
  // With no line numbers, an edit elsewhere in such a file does not void the cached answer.
  const textOf = ({ heading, path, first, last }: Quote): string => {
    const code = lines.get(path)?.slice(Math.max(first - 1, 0), last) ?? []
    return [heading, ...code.map((line) => line.slice(0, LONGEST_LINE))].join('\n')
  }
  return (path) => quotes.flatMap(({ of, shown }) => (of === path ? shown.map(textOf) : []))
}

function quotesOf({ definition, callers, callees }: Neighbourhood, withheld: Withheld): Quote[] {
  const { qualifiedName: name, path: home } = definition
  const isElsewhere = ({ path }: { path: string }): number => Number(path !== home)
  const calling = callers
    .filter(({ path, from }) => !withheld(path) && from?.id !== definition.id)
    .sort((a, b) => isElsewhere(b) - isElsewhere(a))
    .slice(0, MOST_CALLERS)
  const called = [...new Map(callees.map(({ to }) => [to.id, to])).values()]
    .filter(({ path, id }) => !withheld(path) && id !== definition.id)
    .slice(0, MOST_CALLEES)
  return [
    ...calling.map(({ path, use, from }) => ({
      heading: `${name} is called by ${from?.qualifiedName ?? 'top-level code'} in ${path}:`,
      path,
      first: use.line - AROUND_A_CALL,
      last: use.line + AROUND_A_CALL,
    })),
    ...called.map(({ path, qualifiedName, start, end }) => ({
      heading: `${name} calls ${qualifiedName} in ${path}:`,
      path,
      first: start.line,
      last: Math.min(end.line, start.line + LINES_OF_A_CALLEE - 1),
    })),
  ]
}
