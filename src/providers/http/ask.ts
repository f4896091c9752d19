import { setTimeout as sleep } from 'node:timers/promises'
import type { Request } from '../../http.ts'
import { SERVER_DEFAULT } from '../catalogue.ts'
import type { Endpoint } from '../endpoint.ts'
import type { Exchange, Wire } from '../exchange.ts'
import { Failure, interrupted } from '../failure.ts'
import { chat } from '../protocols/chat.ts'
import { gemini } from '../protocols/gemini.ts'
import { messages } from '../protocols/messages.ts'
import { ollama } from '../protocols/ollama.ts'
import type { Protocol } from '../protocols/protocol.ts'
import { failureIn } from './errors.ts'
import { send } from './send.ts'

const PROTOCOLS = { chat, messages, gemini, ollama }
const FIRST_WAIT_MS = 500
const LONGEST_WAIT_MS = 60_000

/** The text of the model's answer, after the retries that its vendor's errors allow. */
export async function askOverHttp(asked: Exchange): Promise<string> {
  const { endpoint, signal } = asked
  const [protocol, model] = await resolveProtocol(asked)
  const exchange = { ...asked, model }
  const body = protocol.body(exchange)
  const request = { url: protocol.url(endpoint, model), headers: protocol.headers(endpoint.key), body }
  for (let retried = 0; ; ) {
    try {
      return protocol.read(await fetchEvents(request, endpoint, signal), exchange)
    } catch (error) {
      const failure = error instanceof Failure ? error : new Failure('invalid', 'the reply has an unknown shape')
      const unwanted = protocol.optional.find((field) => body[field] && rejects(failure, field))
      if (unwanted) delete body[unwanted]
      else if (failure.kind !== 'unavailable' || retried >= endpoint.retries) throw failure
      else await pause(failure, retried++, endpoint, signal)
    }
  }
}

/** The ids that a server offers; undefined when it keeps no such list. */
export async function listModels(endpoint: Endpoint, signal: AbortSignal): Promise<string[] | undefined> {
  const protocol = PROTOCOLS[endpoint.provider.protocol]
  try {
    const request = { url: protocol.modelsUrl(endpoint), headers: protocol.headers(endpoint.key) }
    return protocol.modelIds((await fetchEvents(request, endpoint, signal))[0])
  } catch (error) {
    if (error instanceof Failure && error.kind === 'rejected') return undefined
    throw error
  }
}

async function resolveProtocol({ endpoint, model, signal }: Exchange): Promise<[Protocol, model: string]> {
  const protocol = PROTOCOLS[endpoint.provider.protocol]
  if (protocol !== ollama) return [protocol, model]
  const installed = await listModels(endpoint, signal)
  // A gateway in front of Ollama may pass on only the OpenAI-style API.
  if (!installed) return [chat, model]
  const chosen = model === SERVER_DEFAULT ? installed.find((name) => !/embed|cloud$/.test(name)) : model
  if (!chosen) throw new Failure('setup', 'Ollama has no local model. Fetch one: ollama pull NAME')
  return [ollama, chosen]
}

async function fetchEvents(request: Request, endpoint: Endpoint, signal: AbortSignal): Promise<Wire[]> {
  const response = await send(request, endpoint, signal)
  const failure = failureIn(response, endpoint)
  if (failure) throw failure
  return response.events
}

// An error about the reply format may name the field, or only the mode that it asked for.
const rejects = ({ kind, message }: Failure, field: string): boolean =>
  (kind === 'rejected' || kind === 'too-long') &&
  (message.includes(field) || (field.endsWith('format') && /json[ _](object|schema|mode)|grammar/i.test(message)))

async function pause(failure: Failure, retried: number, { timeoutMs }: Endpoint, signal: AbortSignal): Promise<void> {
  const longest = Math.min(LONGEST_WAIT_MS, timeoutMs)
  if (failure.waitMs !== undefined && failure.waitMs > longest) {
    throw new Failure(failure.kind, `told to wait ${Math.ceil(failure.waitMs / 1000)} s (${failure.message})`)
  }
  const backoff = Math.min(FIRST_WAIT_MS * 2 ** retried, longest) * (1 - Math.random() / 4)
  await sleep(failure.waitMs ?? backoff, undefined, { signal }).catch(() => {
    const { kind, message } = interrupted(signal, 'CCG_DEADLINE')
    throw new Failure(kind, `${message} after ${failure.message}`)
  })
}
