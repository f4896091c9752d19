import type { FailureKind } from '../../records/model-call.ts'
import type { Endpoint } from '../endpoint.ts'
import type { Wire } from '../exchange.ts'
import { Failure } from '../failure.ts'
import type { Response } from './send.ts'

// MiniMax reports these under HTTP 200; each maps to the status that another vendor would send.
const MINIMAX_STATUS: Record<number, number> = {
  1000: 500,
  1001: 504,
  1002: 429,
  1004: 401,
  1008: 402,
  1024: 500,
  1033: 500,
  2056: 402,
}
const TOO_LONG = /context[ _](length|size|window)|prompt is too long|input length|input token count/i
const MODERATED = /DataInspectionFailed|data_inspection_failed|moderation|"code":"1301"|"status_code":102[67]/

/** The failure that a response reports, by its status or inside an HTTP 200. */
export function failureIn(response: Response, { provider, url, custom, key }: Endpoint): Failure | undefined {
  const { status, headers, events } = response
  if (status >= 300 && status < 400) {
    return new Failure('rejected', `${url.host} redirects (HTTP ${status}), which is not followed; check the base URL`)
  }
  const error = events.map(errorIn).find(Boolean)
  if (status < 300 && !error) {
    return events.length > 0 ? undefined : new Failure('unavailable', `${url.host} did not answer with JSON`)
  }
  const waitMs = requestedWait(response)
  const whole = error ? JSON.stringify(error) : response.text
  const unpaid = provider.unpaid?.test(whole)
  let kind = unpaid ? 'quota' : kindOf(status < 300 ? statusOf(error) : status, whole, waitMs)
  const retry = headers.get('x-should-retry')
  if (retry === 'true' && !unpaid) kind = 'unavailable'
  if (retry === 'false' && kind === 'unavailable') kind = 'rejected'

  const message = String(error?.message ?? error?.status_msg ?? (typeof error === 'string' ? error : whole))
  const said = key && kind === 'auth' ? message.replaceAll(key, '[REDACTED]') : message
  const hint = kind === 'auth' && !custom && provider.keyHint ? `. ${provider.keyHint}` : ''
  return new Failure(kind, `${status < 300 ? 'error' : `HTTP ${status}`}${said && `: ${said}`}${hint}`, waitMs)
}

const errorIn = (event: Wire): Wire =>
  event.error || event.choices?.[0]?.error || (event.base_resp?.status_code ? event.base_resp : undefined)

function statusOf({ code, status_code }: Wire): number {
  if (status_code) return MINIMAX_STATUS[status_code] ?? 400
  return code >= 400 && code < 600 ? Number(code) : 500
}

function kindOf(status: number, text: string, waitMs: number | undefined): FailureKind {
  if (status === 402) return waitMs === undefined ? 'quota' : 'unavailable'
  if (status === 408 || status === 409 || status === 429) return 'unavailable'
  if (MODERATED.test(text)) return 'refused'
  if (status === 413 || TOO_LONG.test(text)) return 'too-long'
  if (status === 401 || status === 403 || text.includes('API_KEY_INVALID')) return 'auth'
  return status >= 500 ? 'unavailable' : 'rejected'
}

function requestedWait({ headers, text }: Response): number | undefined {
  const after = headers.get('retry-after') ?? /(?:"retryDelay":\s*"|retry in )([\d.]+)s/.exec(text)?.[1] ?? ''
  const readings = [
    Number.parseFloat(headers.get('retry-after-ms') ?? ''),
    /^[\d.]+$/.test(after) ? Number(after) * 1000 : Math.max(Date.parse(after) - Date.now(), 0),
  ]
  return readings.find((ms) => ms >= 0)
}
