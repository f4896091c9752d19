import type { Agent } from 'node:http'
import { createParser } from 'eventsource-parser'
import fetch, { type FetchError, type Headers } from 'node-fetch'
import { getProxyForUrl } from 'proxy-from-env'
import { isWebUrl, providerSetting } from '../../config/settings/providers.ts'
import { codeOf } from '../../errors.ts'
import { type Endpoint, isLoopback } from '../endpoint.ts'
import { MAX_REPLY_BYTES, parseJson, type Wire } from '../exchange.ts'
import { Failure, interrupted } from '../failure.ts'

export interface Request {
  url: URL
  headers: Record<string, string>
  /** Sent as JSON in a POST; without it the request is a GET. */
  body?: object
}

export interface Response {
  status: number
  headers: Headers
  text: string
  /** The JSON objects of the body: one, or one for each event of a stream. */
  events: Wire[]
}

// What a dropped connection gives. A refused one, an unknown host or a bad certificate will be no better in a second.
const PASSING_ERRORS = /ECONNRESET|EPIPE|ETIMEDOUT|EAI_AGAIN|PREMATURE_CLOSE|Z_BUF_ERROR/

/** One request and its whole body, within the provider's timeout and the caller's deadline. */
export async function send(
  { url, headers, body }: Request,
  endpoint: Endpoint,
  deadline: AbortSignal,
): Promise<Response> {
  // It covers the body too: a server under load may trickle blank lines for ever.
  const timeout = AbortSignal.timeout(endpoint.timeoutMs)
  const signal = AbortSignal.any([deadline, timeout])
  try {
    const response = await fetch(url, {
      method: body ? 'POST' : 'GET',
      headers: { ...headers, 'content-type': 'application/json', 'user-agent': 'ccg-hooks' },
      body: JSON.stringify(body),
      // Following one would hand the key and the code to another host.
      redirect: 'manual',
      size: MAX_REPLY_BYTES,
      agent: await proxyAgent(url, signal),
      signal,
    })
    const text = await response.text()
    const streamed = response.headers.get('content-type')?.includes('event-stream')
    const events = (streamed ? eventData(text) : [text]).map(parseJson).filter((event) => event instanceof Object)
    return { status: response.status, headers: response.headers, text, events }
  } catch (error) {
    if (error instanceof Failure) throw error
    if (deadline.aborted) throw interrupted(deadline, 'CCG_DEADLINE')
    if (timeout.aborted) throw interrupted(timeout, providerSetting(endpoint.name, 'TIMEOUT'))
    if ((error as FetchError).type === 'max-size') {
      throw new Failure('invalid', `the reply is over ${MAX_REPLY_BYTES / 2 ** 20} MB`)
    }
    // Only the code is shown: the message would hold the whole URL, or a proxy's password.
    const code = codeOf(error) ?? 'ECONNRESET'
    if (PASSING_ERRORS.test(code)) throw new Failure('unavailable', `the connection to ${url.host} broke (${code})`)
    throw new Failure('unreachable', `cannot reach ${url.host}${proxyFor(url) ? ' through the proxy' : ''} (${code})`)
  }
}

/** The proxy for a URL, by the usual variables; empty for none. */
export const proxyFor = (url: URL): string => (isLoopback(url) ? '' : getProxyForUrl(url.href))

async function proxyAgent(url: URL, signal: AbortSignal): Promise<Agent | undefined> {
  const proxy = proxyFor(url)
  if (!proxy) return undefined
  if (!isWebUrl(proxy)) throw new Failure('unreachable', 'only an http:// or https:// proxy is supported (HTTPS_PROXY)')
  // Without the signal, a proxy that never answers would keep the process alive past its deadline.
  return url.protocol === 'https:'
    ? new (await import('https-proxy-agent')).HttpsProxyAgent(proxy, { signal })
    : new (await import('http-proxy-agent')).HttpProxyAgent(proxy, { signal })
}

function eventData(stream: string): string[] {
  const data: string[] = []
  createParser({ onEvent: (event) => data.push(event.data) }).feed(`${stream}\n\n`)
  return data
}
