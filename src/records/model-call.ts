export interface Tokens {
  input: number
  output: number
}

/** Why a call gave no usable reply. */
export type FailureKind =
  | 'setup' // Nothing was sent: the provider is not chosen, or lacks a key or client.
  | 'budget'
  | 'auth'
  | 'quota'
  | 'rejected'
  | 'unreachable'
  | 'unavailable' // Busy or broken for now: the only kind that is retried.
  | 'timeout'
  | 'cancelled'
  | 'too-long' // The prompt does not fit the model.
  | 'truncated'
  | 'refused'
  | 'invalid'

/** One question to a model, its retries and its repair included. It holds no prompt or reply. */
export interface ModelCall {
  id: string
  ts: string
  stage: string
  provider: string
  model: string
  tokens: Tokens
  /** US dollars. Absent when the model's price is unknown. */
  cost?: number
  ms: number
  failure?: FailureKind
}
