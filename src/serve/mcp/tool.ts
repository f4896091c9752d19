import * as z from 'zod'
import type { Workspace } from '../../config/load.ts'
import type { LiveMap } from '../live-map.ts'

export interface Context {
  workspace: Workspace
  live: LiveMap
}

export interface Tool<Shape extends z.ZodRawShape = z.ZodRawShape> {
  name: string
  about: string
  /** What it does besides reading: a client asks its user accordingly. */
  effect?: 'writes' | 'sends'
  input: z.ZodObject<Shape, z.core.$strict>
  /** The lines of the answer. A refusal is a `CcgError`. */
  run(args: z.output<z.ZodObject<Shape, z.core.$strict>>, context: Context): Promise<string[]>
}

/** A row of the table of tools. An argument that is not in `input` is refused. */
export const tool = <Shape extends z.ZodRawShape>(row: Omit<Tool<Shape>, 'input'> & { input: Shape }): Tool =>
  ({ ...row, input: z.strictObject(row.input) }) as Tool
