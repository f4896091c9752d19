// Ollama's own API. Its OpenAI-style one cuts a prompt to a 4k window without a word, and cannot ask for more.
import type { Wire } from '../exchange.ts'
import { chatMessages } from './chat.ts'
import { bearer, type Protocol, requireFinish, under } from './protocol.ts'

const API_PATH = /\/(v1|api)$/
const BYTES_PER_TOKEN = 2.5
const ANSWER_ROOM = 4096
// Each new window size reloads the model, so sizes come in large steps.
const WINDOW_STEP = 16384

export const ollama: Protocol = {
  headers: bearer,
  url: ({ url }) => under(url, '/api/chat', API_PATH),
  body(exchange) {
    const needed = Buffer.byteLength(exchange.system + exchange.user) / BYTES_PER_TOKEN + ANSWER_ROOM
    return {
      model: exchange.model,
      messages: chatMessages(exchange),
      format: exchange.schema,
      stream: false,
      truncate: false,
      shift: false,
      options: {
        num_ctx: Math.ceil(needed / WINDOW_STEP) * WINDOW_STEP,
        num_predict: exchange.endpoint.maxTokens,
        temperature: exchange.endpoint.temperature,
      },
    }
  },
  optional: ['format'],
  read([{ message, done_reason, prompt_eval_count, eval_count }], { charge }) {
    charge({ input: prompt_eval_count, output: eval_count })
    requireFinish(done_reason, 'stop')
    return message.content
  },
  modelsUrl: ({ url }) => under(url, '/api/tags', API_PATH),
  modelIds: (listing) => listing?.models?.map?.((model: Wire) => model?.name),
}
