import type { Workspace } from '../../config/load.ts'
import { codeOf } from '../../errors.ts'
import { decode } from '../../files.ts'
import { cannotReach, request } from '../../http.ts'
import { isLoopback } from '../../system.ts'
import { shellQuote } from '../../text.ts'

const TIMEOUT_MS = 5000

/** Fetches only from an origin that the user listed, and sends only the variable that the user listed with it. */
export async function fetchSurface(
  { repo, settings }: Workspace,
  url: URL,
  size: number,
  variable?: string,
): Promise<string> {
  const allowed = settings.get('CCG_MAP_HOSTS')
  const permits = (entry: string): boolean => {
    const [origin = '', token] = entry.split('=')
    return URL.canParse(origin) && new URL(origin).origin === url.origin && (!variable || token === variable)
  }
  if (!allowed.some(permits)) {
    const wider = shellQuote([...allowed, variable ? `${url.origin}=${variable}` : url.origin].join(','))
    const wish = variable ? `sending your ${variable} to ${url.host}` : `requests to ${url.host}`
    throw new Error(`you have not allowed ${wish}. To allow it: ccg config set CCG_MAP_HOSTS ${wider}`)
  }
  const token = variable && repo.env[variable]?.trim()
  if (variable && !token) throw new Error(`${variable} is not set`)
  if (token && url.protocol !== 'https:' && !isLoopback(url)) throw new Error('a token is sent only over https')
  const unreachable = (error: Error & { type?: string }): never => {
    throw new Error(cannotReach(url, codeOf(error) ?? error.type ?? error.name))
  }
  const headers = token ? { authorization: `Bearer ${token}` } : undefined
  const signal = AbortSignal.timeout(TIMEOUT_MS)
  const response = await request({ url, headers }, size, signal).catch(unreachable)
  const body = await response.arrayBuffer().catch(unreachable)
  if (!response.ok) throw new Error(`${url.host} answered ${response.status}`)
  return decode(new Uint8Array(body))
}
