import type { Settings } from '../../config/load.ts'
import type { FileDiff } from '../../git/diff.ts'
import type { Finding, Severity } from '../../records/finding.ts'
import { digest } from '../../text.ts'

/** What a rule has against a file. */
export interface Fault {
  line: number
  severity: Severity
  title: string
  detail: string
  /** The text at fault. With the rule and the path it makes the finding's id, and it is never shown. */
  value: string
}

/** A fault in a piece of text, at an offset. */
export type Hit = Omit<Fault, 'line'> & { at: number }

/** One changed file, as a rule sees it when all its added lines have been scanned. */
export interface Subject {
  file: FileDiff
  /** What the rule's own `scan` found. */
  suspects: Fault[]
  settings: Settings
  /** Records that the file went unchecked, and why. */
  skip(reason: string): void
}

/** A file's whole text: the new version ('' when deleted), and the old one in each parent that had it. */
export interface Versions {
  now: string
  before: string[]
}

export interface Rule {
  name: string
  /** Comments that silence the rule on their line, beside `ccg:allow`. */
  markers?: RegExp
  /** Also applies to files that are deleted, ignored by a setting, or not regular files. */
  everywhere?: true
  /** Looks at added lines only, which is all that most changes need. */
  scan?(text: string, file: FileDiff): Iterable<Hit>
  /** The faults that need no more than the diff. Without this, they are the suspects. */
  conclude?(subject: Subject): Fault[]
  /** A closer look at the whole file, whose answer replaces that of `conclude`. */
  whole?: {
    needed(subject: Subject): boolean
    conclude(subject: Subject, versions: Versions): Fault[] | Promise<Fault[]>
  }
}

export const asFinding = ({ name }: Rule, file: string, { value, ...fault }: Fault): Finding => ({
  id: digest([name, file, value], 8),
  file,
  source: `rule:${name}`,
  ...fault,
})
