import type { FailureKind } from '../records/model-call.ts'

/** A call that gave no usable reply. It never leaves providers/: callers get its kind and reason as data. */
export class Failure extends Error {
  readonly kind: FailureKind
  /** How long the server asked us to wait. */
  readonly waitMs?: number

  constructor(kind: FailureKind, reason: string, waitMs?: number) {
    super(reason)
    this.kind = kind
    this.waitMs = waitMs
  }
}

/** What an aborted signal means: time ran out, or the caller lost interest. */
export const interrupted = (signal: AbortSignal, setting: string): Failure =>
  signal.reason?.name === 'TimeoutError'
    ? new Failure('timeout', `timed out (${setting})`)
    : new Failure('cancelled', 'cancelled')
