import type { Tokens } from '../records/model-call.ts'
import type { Endpoint } from './endpoint.ts'

/** One prompt on its way to one model, over HTTP or through a command-line client. */
export interface Exchange {
  endpoint: Endpoint
  model: string
  system: string
  user: string
  schema: object
  env: NodeJS.ProcessEnv
  /** The overall deadline. */
  signal: AbortSignal
  /** Told of all that is billed, a failed reply included. */
  charge(tokens: Partial<Tokens>, reportedCost?: number): void
}

/** What a server or client sent. Any part may be missing or of another type. */
// biome-ignore lint/suspicious/noExplicitAny: every vendor bends the shape, so each use guards itself
export type Wire = any

/** Far more than any answer needs, even one streamed a token at a time. */
export const MAX_REPLY_BYTES: number = 16 * 1024 * 1024

/** The JSON value that a text is, if it is one. */
export function parseJson(text: string): Wire {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}
