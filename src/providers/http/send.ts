import { createParser } from 'eventsource-parser'
import type { FetchError, Headers } from 'node-fetch'
import { providerSetting } from '../../config/settings/providers.ts'
import { codeOf } from '../../errors.ts'
import { cannotReach, type Request, request, UnsupportedProxy } from '../../http.ts'
import type { Endpoint } from '../endpoint.ts'
import { MAX_REPLY_BYTES, parseJson, type Wire } from '../exchange.ts'
import { Failure, interrupted } from '../failure.ts'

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
export async function send(message: Request, endpoint: Endpoint, deadline: AbortSignal): Promise<Response> {
  const { url } = message
  // It covers the body too: a server under load may trickle blank lines for ever.
  const timeout = AbortSignal.timeout(endpoint.timeoutMs)
  const signal = AbortSignal.any([deadline, timeout])
  try {
    const response = await request(message, MAX_REPLY_BYTES, signal)
    const text = await response.text()
    const streamed = response.headers.get('content-type')?.includes('event-stream')
    const events = (streamed ? eventData(text) : [text]).map(parseJson).filter((event) => event instanceof Object)
    return { status: response.status, headers: response.headers, text, events }
  } catch (error) {
    if (error instanceof UnsupportedProxy) throw new Failure('unreachable', error.message)
    if (deadline.aborted) throw interrupted(deadline, 'CCG_DEADLINE')
    if (timeout.aborted) throw interrupted(timeout, providerSetting(endpoint.name, 'TIMEOUT'))
    if ((error as FetchError).type === 'max-size') {
      throw new Failure('invalid', `the reply is over ${MAX_REPLY_BYTES / 2 ** 20} MB`)
    }
    const code = codeOf(error) ?? 'ECONNRESET'
    if (PASSING_ERRORS.test(code)) throw new Failure('unavailable', `the connection to ${url.host} broke (${code})`)
    throw new Failure('unreachable', cannotReach(url, code))
  }
}

function eventData(stream: string): string[] {
  const data: string[] = []
  createParser({ onEvent: (event) => data.push(event.data) }).feed(`${stream}\n\n`)
  return data
}
