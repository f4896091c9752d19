import type { Exchange } from '../exchange.ts'
import { Failure } from '../failure.ts'

/** One run of a vendor's command-line client. It starts in an empty folder. */
export interface Launch {
  args: string[]
  /** Added to the user's environment. */
  env: NodeJS.ProcessEnv
  stdin: string
}

export interface Output {
  stdout: string
  stderr: string
}

export interface Client {
  /** `write` saves a file by its path from the client's folder, and returns where it is. */
  launch(exchange: Exchange, write: (name: string, content: string) => string): Launch
  /** Charges the usage and returns the answer. An exit status of 0 proves nothing, so only the output counts. */
  read(output: Output, exchange: Exchange): string
}

/** The failure behind what a client said. It has already retried what it could. */
export function clientFailure(said: string): Failure {
  if (/content_filter|safeguards|safety/i.test(said)) return new Failure('refused', said)
  if (/\b40[13]\b|log ?in|sign ?in|auth|api key/i.test(said)) return new Failure('auth', said)
  if (/\b402\b|quota|usage limit|credit|billing/i.test(said)) return new Failure('quota', said)
  if (/max_output_tokens|output token/i.test(said)) return new Failure('truncated', said)
  return new Failure(/\b(429|5\d\d)\b/.test(said) ? 'unavailable' : 'rejected', said)
}

/** The line of a client's stderr that most likely says what went wrong. */
export function complaintIn(stderr: string): string {
  const lines = stderr.split('\n').filter((line) => line.trim())
  return lines.find((line) => /error/i.test(line)) ?? lines.at(-1) ?? 'it ended without an answer'
}
