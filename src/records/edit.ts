import type { FileSpan } from './agent.ts'

/** In our folder for the work tree. Each change is a JSON file there, named by its id. */
export const EDITS_FOLDER = 'edits'
export const CHANGE_ID: RegExp = /^c[\da-f]{8}$/

/** What the MCP edit tools stage. */
export interface StagedChange {
  id: string
  files: FileEdit[]
  /** What the agent should know before applying it, a line each. */
  notes: string[]
}

/** Whole contents, with any byte-order mark. `lines` are the changed ones of `after`. */
export interface FileEdit extends FileSpan {
  /** Absent for a new file. */
  before?: string
  after: string
}
