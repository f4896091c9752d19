// Changed definitions as the report lists them.
import { redact } from '../../secrets/redact.ts'
import type { CodeMap, Site } from '../code-map.ts'
import { isCallable } from '../facts.ts'
import { isInTest, type Spot, spotAround, spotOf } from '../testing/spot.ts'
import type { Caller, ChangedSymbol } from './report.ts'
import { survivingUses } from './survivors.ts'
import type { FileChange, SymbolChange } from './symbols.ts'
import type { Trace } from './trace.ts'

export const isWithdrawn = (map: CodeMap, { path, definition }: Spot): boolean =>
  Boolean(definition?.skip || map.file(path)?.skip)

/** In source order. A local function counts as part of the one around it. */
export function describeSymbols(trace: Trace, ignoreSkip = false): ChangedSymbol[] {
  return trace.files.flatMap((file) =>
    file.symbols
      .filter(({ before, after }) => ignoreSkip || !((after ?? before).skip || (file.after ?? file.before)?.skip))
      .filter((symbol) => !goesWithParent(file, symbol))
      .map((symbol) => describe(trace, file, symbol, ignoreSkip)),
  )
}

/** A field or a local function that comes or goes with what holds it is no news. */
function goesWithParent(file: FileChange, { change, before, after }: SymbolChange): boolean {
  const definition = after ?? before
  const parent = (after ? file.after : file.before)?.definitions[definition.parent ?? -1]
  if (!parent || change === 'changed' || change === 'signature' || definition.test) return false
  if (isCallable(definition) && !isCallable(parent) && change !== 'renamed') return false
  return file.symbols.some((other) => other.change === change && (other.after ?? other.before) === parent)
}

function describe(
  trace: Trace,
  file: FileChange,
  { change, before, after }: SymbolChange,
  ignoreSkip: boolean,
): ChangedSymbol {
  const { map, past } = trace
  const definition = after ?? before
  const current = after && map.definition(after.id)
  const inTests = Boolean((file.after ?? file.before)?.isTest) || isInTest(map, current ?? definition)
  const left =
    past && (change === 'deleted' || change === 'renamed')
      ? survivingUses(past.map.references(before), map, past.moved)
      : []
  const sites: (Site & Pick<Caller, 'evidence'>)[] =
    current && change !== 'renamed'
      ? [
          ...map.references(current).filter(({ use }) => use.kind !== 'import'),
          ...map.possibleCallers(current).map((call) => ({ ...call, evidence: 'ambiguous' as const })),
        ]
      : left
  return {
    id: definition.id,
    name: definition.qualifiedName,
    kind: definition.kind,
    path: file.path,
    line: definition.line,
    change,
    signature: redact(definition.signature),
    was: change === 'renamed' ? before.qualifiedName : change === 'signature' ? redact(before.signature) : undefined,
    inTests,
    callable: isCallable(definition) && !definition.bodiless,
    callers: sites
      .filter((site) => ignoreSkip || !isWithdrawn(map, spotAround(site)))
      .map(({ path, use, from, evidence }) => ({ path, line: use.line, name: from?.qualifiedName, evidence })),
    ...(current && !inTests && trace.coverage(spotOf(current))),
  }
}
