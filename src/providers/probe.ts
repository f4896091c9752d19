import { messageOf } from '../errors.ts'
import { redact } from '../secrets/redact.ts'
import type { Endpoint } from './endpoint.ts'
import { Failure } from './failure.ts'
import { failureIn } from './http/errors.ts'
import { send } from './http/send.ts'
import { under } from './protocols/protocol.ts'
import { PROVIDERS } from './table.ts'

export interface Probe {
  url: URL
  headers: Record<string, string>
  /** Without one, the list of models is asked for. */
  model?: string
}

const TIMEOUT_MS = 30_000
const LONGEST_REASON = 240

/** Why an endpoint of Anthropic's protocol does not answer a request that holds no code, if it does not. */
export async function probe({ url, headers, model }: Probe): Promise<string | undefined> {
  const provider = PROVIDERS.claude
  const limits = { timeoutMs: TIMEOUT_MS, retries: 0, maxTokens: 16 }
  const endpoint: Endpoint = { name: 'claude', provider, url, custom: true, ...limits }
  const request = {
    // Joined as Claude Code joins it: a base that ends in /v1 must fail here too.
    url: under(url, model ? '/v1/messages' : '/v1/models'),
    headers: { 'anthropic-version': '2023-06-01', ...headers },
    body: model ? { model, max_tokens: limits.maxTokens, messages: [{ role: 'user', content: 'Say OK.' }] } : undefined,
  }
  try {
    const response = await send(request, endpoint, new AbortController().signal)
    const failure = failureIn(response, endpoint)
    if (failure) throw failure
    return Array.isArray(response.events[0]?.[model ? 'content' : 'data']) ? undefined : "the answer is not Anthropic's"
  } catch (error) {
    if (error instanceof Failure && error.kind === 'timeout') return `no answer in ${TIMEOUT_MS / 1000} s`
    // Vendors echo the key that they refuse.
    const secrets = Object.values(headers).map((value) => value.replace(/^Bearer /, ''))
    const masked = secrets.reduce((text, secret) => text.replaceAll(secret, '[REDACTED]'), messageOf(error))
    return redact(masked).replace(/\s+/g, ' ').slice(0, LONGEST_REASON)
  }
}
