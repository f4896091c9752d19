import type { Version } from './version.ts'

/** What the journal of a run of jobs holds, for each file. */
export interface HeldFile {
  path: string
  /** As the user left it; undefined if they had deleted it. */
  original: Version | undefined
  /** The staged content that the jobs were shown in its place, for a partly staged file. */
  shown?: Version
}
