import type { FileDiff } from '../../git/diff.ts'
import type { Finding } from '../../records/finding.ts'

/** What one parent did since the fork. */
export interface Side {
  commit: string
  files: FileDiff[]
  /** The names that each source file may have taken away or re-signed. */
  risky: Map<FileDiff, string[]>
  /** The names that each source file may newly define, by path. */
  defined: Map<string, string[]>
  /** Every word of the lines that it added. */
  words: Set<string>
  complete: boolean
}

export interface MergeInquiry {
  fork: string
  tree: string
  sides: Side[]
  deadline: number
}

export interface Answer {
  findings: Finding[]
  complete: boolean
}

export const RULE = 'semantic-conflict'
