import type { Endpoint } from '../endpoint.ts'
import type { Exchange, Wire } from '../exchange.ts'
import { Failure } from '../failure.ts'

/** How one HTTP API spells a question and its answer. */
export interface Protocol {
  headers(key: string | undefined): Record<string, string>
  url(endpoint: Endpoint, model: string): URL
  body(exchange: Exchange): Record<string, unknown>
  /** Fields of the body that we can do without, should a server reject them by name. */
  optional: string[]
  /** Charges the usage and returns the text of a finished answer. `events` has one item unless it was streamed. */
  read(events: Wire[], exchange: Exchange): string
  modelsUrl(endpoint: Endpoint): URL
  modelIds(listing: Wire): string[] | undefined
}

export const bearer = (key?: string): Record<string, string> => (key ? { authorization: `Bearer ${key}` } : {})

export const dataIds: Protocol['modelIds'] = (listing) => listing?.data?.map?.((model: Wire) => model?.id)

/** `path` under a base URL, whose query stays. What matches `doubled` at the end of the base is dropped first. */
export function under(base: URL, path: string, doubled = /$/): URL {
  const url = new URL(base)
  url.pathname = url.pathname.replace(/\/+$/, '').replace(doubled, '') + path
  return url
}

/** Accepts only the finish known to be good: vendors keep adding bad ones that come with HTTP 200. */
export function requireFinish(finish: unknown, good: string): void {
  if (finish === good) return
  if (!finish) throw new Failure('unavailable', 'the reply ended before it was finished')
  const name = String(finish)
  if (/context/.test(name)) throw new Failure('too-long', `the prompt does not fit the model (${name})`)
  if (/length|max_tokens|truncation/i.test(name)) throw new Failure('truncated', `the reply was cut short (${name})`)
  if (/error|resource|aborted/.test(name)) throw new Failure('unavailable', `the server gave up (${name})`)
  throw new Failure('refused', `the model did not answer (${name})`)
}
