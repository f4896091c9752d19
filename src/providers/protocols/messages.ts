// Anthropic's Messages API. Its schema mode rejects much that a schema may say, so the prompt alone carries ours.
import type { Wire } from '../exchange.ts'
import { dataIds, type Protocol, requireFinish, under } from './protocol.ts'

const VERSION = /\/v1(\/messages)?$/

export const messages: Protocol = {
  headers: (key = '') => ({ 'x-api-key': key, 'anthropic-version': '2023-06-01' }),
  url: ({ url }) => under(url, '/v1/messages', VERSION),
  body: ({ model, system, user, endpoint }) => ({
    model,
    system,
    messages: [{ role: 'user', content: user }],
    max_tokens: endpoint.maxTokens,
    temperature: endpoint.temperature,
  }),
  optional: [],
  read([{ content, usage, stop_reason }], { charge }) {
    charge(anthropicTokens(usage))
    requireFinish(stop_reason, 'end_turn')
    return content.map((block: Wire) => (block.type === 'text' ? block.text : '')).join('')
  },
  modelsUrl: ({ url }) => new URL('?limit=1000', under(url, '/v1/models', VERSION)),
  modelIds: dataIds,
}

export const anthropicTokens = (usage: Wire): { input: number; output: number } => ({
  input: usage?.input_tokens + (usage?.cache_read_input_tokens ?? 0) + (usage?.cache_creation_input_tokens ?? 0),
  output: usage?.output_tokens,
})

/** A base URL without the version, which Anthropic's own clients add themselves. */
export const anthropicRoot = (base: URL): string => under(base, '', VERSION).href.replace(/\/$/, '')
