import type { Severity } from './finding.ts'

/** As OSV names them. */
export type Ecosystem = 'npm' | 'crates.io' | 'Go' | 'PyPI' | 'NuGet'

/** Where a package is taken from. `workspace` is the project's own code. */
export type Origin = 'registry' | 'workspace' | 'path' | 'git' | 'url'

export interface DependencyChange {
  /** The lock file. */
  file: string
  ecosystem: Ecosystem
  name: string
  /** `changed`: another source or commit, or versions that have no order. */
  kind: 'added' | 'removed' | 'upgraded' | 'downgraded' | 'changed'
  from?: string
  to?: string
  direct: boolean
}

export interface UnreadFile {
  file: string
  reason: string
}

export interface DependencyDelta {
  changes: DependencyChange[]
  notChecked: UnreadFile[]
}

export interface Vulnerability {
  id: string
  aliases: string[]
  severity: Severity | 'unrated'
  summary: string
  ecosystem: Ecosystem
  name: string
  version: string
  direct: boolean
  /** The lock files that hold this version. */
  files: string[]
  /** The nearest later version without it. */
  fixed?: string
}

/** A package that OSV was not asked about. */
export interface LeftOut {
  file: string
  name: string
  reason: string
}

export interface Audit {
  status: 'passed' | 'vulnerable' | 'not-checked'
  /** How many package versions got an answer, and how many of those from the cache. */
  checked: number
  cached: number
  vulnerabilities: Vulnerability[]
  /** How many more CCG_AUDIT_IGNORE hides. */
  ignored: number
  leftOut: LeftOut[]
  /** Why the answer is not whole. */
  notChecked: string[]
}
