// What `analyseChanges` returns: plain data, as `changes --json` prints it.
import type { Evidence } from '../code-map.ts'
import type { DefinitionKind } from '../facts.ts'
import type { FileChange, SymbolChange } from './symbols.ts'

export interface ChangeReport {
  files: ChangedFile[]
  symbols: ChangedSymbol[]
  /** The functions among `symbols` that no test reaches. */
  untested: Place[]
  tests: TestAdvice
  /** Empty unless the repository has services. */
  services: ServiceImpact[]
  /** Calls from one service to another that the change adds, edits or removes. */
  crossings: ChangedCrossing[]
  /** Peers whose surface could not be read, and any other reason why `services` may be incomplete. */
  notChecked: string[]
}

/** A definition, or top-level code when there is no `name`. */
export interface Place {
  path: string
  line: number
  name?: string
}

export interface ChangedFile extends Pick<FileChange, 'path' | 'status' | 'oldPath' | 'topLevel'> {
  services: string[]
}

export interface ChangedSymbol extends Required<Place> {
  id: string
  kind: DefinitionKind
  change: SymbolChange['change']
  signature: string
  /** The name before a rename, or the signature before it changed. */
  was?: string
  /** It is a test, or in a test's file. */
  inTests: boolean
  /** Has code that runs when it is called. */
  callable: boolean
  /** Its calls and other uses. For what was deleted or renamed, those of the old name that remain. */
  callers: Caller[]
  /** Whether a test leads to it: `maybe` by an ambiguous call or a framework. Absent for tests and what was deleted. */
  tested?: 'yes' | 'maybe' | 'no'
  nearestTest?: Place
}

export interface Caller extends Place {
  /** `ambiguous`: the call may mean another definition of that name. */
  evidence: Evidence | 'ambiguous'
}

export interface TestAdvice {
  /** Nearest first. An entry with no `name` is a whole file. */
  selected: SelectedTest[]
  /** Why the whole suite should run. When there is a reason, `commands` run it all. */
  fullSuite: string[]
  commands: TestCommand[]
  /** Selected files for which no runner was found. */
  withoutCommand: string[]
}

export interface SelectedTest extends Place {
  /** The steps from the change: 0 for a test that itself changed, 1 for one that calls changed code. */
  distance: number
}

export interface TestCommand {
  /** From the top of the work tree; empty for the top itself. */
  cwd: string
  argv: string[]
  /** The same for a POSIX shell at the top of the work tree. */
  shown: string
  /** It runs all of a package's tests. */
  whole: boolean
}

export interface ServiceImpact {
  name: string
  reason: 'changed' | 'calls' | 'declared'
  /** The shortest chain from a changed service to this one. */
  chain: string[]
  /** It lives in another repository. */
  external: boolean
}

export interface ChangedCrossing extends Place {
  change: 'added' | 'changed' | 'removed'
  /** Absent for an end that nobody is known to hold. */
  from?: string
  to?: string
  /** The definition that is called, or the key of a `ccc:` comment. */
  target: string
  transport?: string
}
