// OpenAI's chat completions, which most other vendors and servers speak too.
import type { Endpoint } from '../endpoint.ts'
import type { Exchange, Wire } from '../exchange.ts'
import { Failure } from '../failure.ts'
import { bearer, dataIds, type Protocol, requireFinish, under } from './protocol.ts'

export const chat: Protocol = {
  headers: bearer,
  url: (endpoint) => apiUrl(endpoint, '/chat/completions'),
  body(exchange) {
    const { provider, maxTokens, temperature } = exchange.endpoint
    const schema = provider.json === 'json_schema' && { json_schema: { name: 'reply', schema: exchange.schema } }
    return {
      model: exchange.model,
      messages: chatMessages(exchange),
      [provider.completionTokens ? 'max_completion_tokens' : 'max_tokens']: maxTokens,
      temperature,
      response_format: provider.json && { type: provider.json, ...schema },
      ...(provider.stream && { stream: true, stream_options: { include_usage: true } }),
    }
  },
  optional: ['response_format', 'max_tokens', 'max_completion_tokens', 'stream_options'],
  read(events, { charge }) {
    const usage = events.findLast((event) => event.usage)?.usage
    charge({ input: usage?.prompt_tokens, output: usage?.completion_tokens }, usage?.cost)
    const choices: Wire[] = events.flatMap((event) => event.choices?.[0] ?? [])
    const joined = (field: string): string =>
      choices.map((choice) => textOf((choice.message ?? choice.delta)?.[field])).join('')
    if (joined('refusal')) throw new Failure('refused', `the model refused: ${joined('refusal')}`)
    // Small servers leave the reason out. A whole message is then whole, but a stream may have been cut.
    const unstated = choices[0]?.message && 'stop'
    requireFinish(choices.findLast((choice) => choice.finish_reason)?.finish_reason ?? unstated, 'stop')
    return joined('content')
  },
  modelsUrl: (endpoint) => apiUrl(endpoint, '/models'),
  modelIds: dataIds,
}

export const chatMessages = ({ system, user }: Exchange): object[] => [
  { role: 'system', content: system },
  { role: 'user', content: user },
]

// A path is kept as the user gave it; only a bare host gets the vendor's usual one.
function apiUrl({ url, provider }: Endpoint, path: string): URL {
  const usual = url.pathname === '/' ? new URL(provider.baseUrl).pathname.replace(/\/$/, '') : ''
  return under(url, usual + path, /\/chat\/completions$/)
}

const textOf = (content: Wire): string =>
  Array.isArray(content) ? content.map((part) => part?.text ?? '').join('') : (content ?? '')
