import type { Definition, FileFacts, Import, Route } from '../../../codemap/facts.ts'
import type { LazyMap } from '../../../codemap/lazy.ts'
import type { FileDiff } from '../../../git/diff.ts'

/** A place that worked in the first tree of a change and does not in the second. */
export interface Breakage {
  kind: 'module' | 'export' | 'definition' | 'call'
  path: string
  line: number
  /** The module as written, or the name that is imported, used or called. */
  name: string
  /** What is wrong, as a sentence without its full stop. */
  reason: string
  /** No build step or package could make it work. */
  certain: boolean
}

/** A changed file in both trees. */
export interface Versions {
  file: FileDiff
  oldPath: string
  old: FileFacts
  /** Absent when it was deleted. */
  now?: FileFacts
  /** What other files could import from it and now cannot. */
  lostExports: string[]
}

export interface Inquiry {
  before: LazyMap
  after: LazyMap
  changed: Versions[]
  /** Every file of the change. */
  files: FileDiff[]
}

/** Undefined when the map ran out of time. */
export type Check = (inquiry: Inquiry) => Promise<Breakage[] | undefined>

export const namesakesIn = (facts: FileFacts | undefined, { qualifiedName }: Definition): Definition[] =>
  facts?.definitions.filter((other) => other.qualifiedName === qualifiedName) ?? []

/** The import that a route starts from, if it does. */
export function importBehind(imports: Import[], route: Route): Import | undefined {
  const [head] = route.split('.')
  return imports.find(({ local }, at) => local === head || `^${at}` === head)
}

/** ", perhaps renamed to x", when the file gained exactly one definition of the kind that it lost. */
export function renameHint({ old, now }: Versions, name: string): string {
  const lost = old.definitions.find((definition) => definition.name === name)
  const gained = now?.definitions.filter(
    (other) => other.kind === lost?.kind && other.owner === lost.owner && namesakesIn(old, other).length === 0,
  )
  return gained?.length === 1 ? `, perhaps renamed to ${gained[0]?.name}` : ''
}

export interface Placed extends Breakage {
  /** The whole text of its file. */
  text: string
}
