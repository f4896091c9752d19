import type { Definition, FileFacts, Import, Use } from './facts.ts'

/** One state of the code. Answers are worked out when asked for, from the few files that they need. */
export interface CodeMap {
  /** The mapped source files. */
  paths: string[]
  /** Every file, source or not. */
  allPaths: string[]
  /** Source files that are not mapped. */
  skipped: SkippedFile[]
  file(path: string): FileFacts | undefined
  /** A file's length, without the cost of reading its facts. */
  linesIn(path: string): number
  /** The text of any file. */
  read(path: string): string | undefined
  /** Changes when the file's content does. */
  blobId(path: string): string | undefined
  /** The files that define, use or import this name. */
  mentioning(name: string): string[]
  /** The same, but those that only define it may be left out. */
  using(name: string): string[]

  /** By `name` or `Owner.name`. */
  definitions(name: string): Definition[]
  /** Every name that is defined, once. */
  names(): string[]
  definition(id: string): Definition | undefined
  /** The methods of base types and interfaces that this one implements. A call to one of them may run it. */
  overridden(method: Definition): Definition[]

  /** Every use that leads to it: calls, reads, types, imports and re-exports, under any alias. */
  references(definition: Definition): Edge[]
  /** The references that are calls. `new A()` calls both the class and its constructor. */
  callers(definition: Definition): Edge[]
  /** The calls in it, without those of nested definitions. */
  callees(definition: Definition): Edge[]
  /** The ambiguous calls that have it among their candidates. */
  possibleCallers(definition: Definition): Site[]
  /** Where one of a file's uses leads. */
  edgesAt(path: string, use: Use): Edge[]
  /** Every resolved use in a file. */
  edgesFrom(path: string): Edge[]
  ambiguousIn(path: string): AmbiguousCall[]

  /** The files that it imports, or whose definitions it uses without an import. */
  dependencies(path: string): string[]
  dependents(path: string): string[]
  /** Follows one of the file's `imports`. */
  resolveImport(path: string, imported: Import): ImportTarget
  exportsOf(path: string): ModuleExports
}

export interface SkippedFile {
  path: string
  reason: 'vendored or generated' | 'too large' | 'not text' | 'too slow to parse' | 'ccc:skip'
}

/** Why a use is held to mean a definition. A shared name alone is never enough. */
export type Evidence = 'same-file' | 'same-package' | 'import' | 'qualifier' | 'receiver-type' | 'inherited'

export interface Site {
  path: string
  use: Use
  /** The definition around the use. Absent in top-level code. */
  from?: Definition
}

export interface Edge extends Site {
  to: Definition
  evidence: Evidence
}

/** A call that may mean any of the candidates, or none: its receiver's type is not known, or overloads tie. */
export interface AmbiguousCall extends Site {
  candidates: Definition[]
}

export interface ImportTarget {
  /**
   * `missing`: the module is here, all its names are known and this is not one.
   * `no-module`: the path points into the repository, at no file. `external`: a package, or a file that is not mapped.
   * `unknown`: the module is here and may export the name in a way that cannot be read.
   */
  status: 'found' | 'missing' | 'no-module' | 'external' | 'unknown'
  /** The module's files: one, or those of a package. */
  files: string[]
  /** Where the name is defined, past any re-exports. */
  definitions: Definition[]
}

export interface ModuleExports {
  names: string[]
  /** No other name can be imported from it. */
  complete: boolean
}
