import type { Wire } from '../exchange.ts'
import { Failure } from '../failure.ts'
import { type Protocol, requireFinish, under } from './protocol.ts'

const VERSION = /\/v1(beta)?$/

const bareId = (model: string): string => model.replace(/^models\//, '')

export const gemini: Protocol = {
  headers: (key = '') => ({ 'x-goog-api-key': key }),
  url: ({ url }, model) => under(url, `/v1beta/models/${encodeURIComponent(bareId(model))}:generateContent`, VERSION),
  body: ({ system, user, endpoint }) => ({
    systemInstruction: { parts: [{ text: system }] },
    contents: [{ role: 'user', parts: [{ text: user }] }],
    generationConfig: {
      maxOutputTokens: endpoint.maxTokens,
      temperature: endpoint.temperature,
      responseMimeType: 'application/json',
    },
  }),
  optional: [],
  read([{ candidates, promptFeedback, usageMetadata: usage }], { charge }) {
    charge({
      input: usage?.promptTokenCount,
      output: (usage?.candidatesTokenCount ?? 0) + (usage?.thoughtsTokenCount ?? 0),
    })
    if (promptFeedback?.blockReason)
      throw new Failure('refused', `the prompt was blocked (${promptFeedback.blockReason})`)
    requireFinish(candidates?.[0]?.finishReason, 'STOP')
    const parts: Wire[] = candidates[0].content?.parts ?? []
    return parts.map((part) => (part.thought ? '' : part.text)).join('')
  },
  modelsUrl: ({ url }) => new URL('?pageSize=1000', under(url, '/v1beta/models', VERSION)),
  modelIds: (listing) => listing?.models?.map?.((model: Wire) => bareId(String(model?.name))),
}

/** A base URL without the version, which Google's own clients add themselves. */
export const geminiRoot = (base: URL): string => under(base, '', VERSION).href.replace(/\/$/, '')
