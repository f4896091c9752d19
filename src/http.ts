import type { Agent } from 'node:http'
import fetch, { type Response } from 'node-fetch'
import { getProxyForUrl } from 'proxy-from-env'
import { isWebUrl } from './config/settings/providers.ts'
import { isLoopback } from './system.ts'

export interface Request {
  url: URL
  headers?: Record<string, string>
  /** Sent as JSON in a POST; without it the request is a GET. */
  body?: object
}

export class UnsupportedProxy extends Error {}

/** One request, through the user's proxy. Reading a body of over `size` bytes fails. */
export async function request({ url, headers, body }: Request, size: number, signal: AbortSignal): Promise<Response> {
  return fetch(url, {
    method: body ? 'POST' : 'GET',
    headers: { ...headers, 'content-type': 'application/json', 'user-agent': 'ccg-hooks' },
    body: JSON.stringify(body),
    // Following one would hand the key and the body to another host.
    redirect: 'manual',
    size,
    agent: await proxyAgent(url, signal),
    signal,
  })
}

/** Shows only the error's code: its message would hold the whole URL, or a proxy's password. */
export const cannotReach = (url: URL, code: string): string =>
  `cannot reach ${url.host}${proxyFor(url) ? ' through the proxy' : ''} (${code})`

/** The proxy for a URL, by the usual variables; empty for none. */
export const proxyFor = (url: URL): string => (isLoopback(url) ? '' : getProxyForUrl(url.href))

async function proxyAgent(url: URL, signal: AbortSignal): Promise<Agent | undefined> {
  const proxy = proxyFor(url)
  if (!proxy) return undefined
  if (!isWebUrl(proxy)) throw new UnsupportedProxy('only an http:// or https:// proxy is supported (HTTPS_PROXY)')
  // Without the signal, a proxy that never answers would keep the process alive past its deadline.
  return url.protocol === 'https:'
    ? new (await import('https-proxy-agent')).HttpsProxyAgent(proxy, { signal })
    : new (await import('http-proxy-agent')).HttpProxyAgent(proxy, { signal })
}
