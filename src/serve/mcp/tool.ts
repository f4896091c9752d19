import * as z from 'zod'
import { loadSettings, type Workspace } from '../../config/load.ts'
import type { LiveMap } from '../live-map.ts'

export interface Context {
  /** With the settings that were in force at the start. */
  workspace: Workspace
  live: LiveMap
}

export interface Tool<Shape extends z.ZodRawShape = z.ZodRawShape> {
  name: string
  about: string
  /** What it does besides reading: a client asks its user accordingly. Staging an edit is neither. */
  effect?: 'writes' | 'sends'
  input: z.ZodObject<Shape, z.core.$strict>
  /** The lines of the answer. A refusal is a `CcgError`. */
  run(args: z.output<z.ZodObject<Shape, z.core.$strict>>, context: Context): Promise<string[]>
}

/** A row of the table of tools. An argument that is not in `input` is refused. */
export const tool = <Shape extends z.ZodRawShape>(row: Omit<Tool<Shape>, 'input'> & { input: Shape }): Tool =>
  ({ ...row, input: z.strictObject(row.input) }) as Tool

/** A name, a path or a revision. */
export const WORD = z.string().min(1).max(1000)
export const FOLDER = WORD.optional().describe('Only in this file or folder')

/** The workspace as a command would open it now: consent may have been given or withdrawn since the start. */
export const reopen = async ({ workspace: { repo } }: Context): Promise<Workspace> => ({
  repo,
  settings: await loadSettings(repo),
})
