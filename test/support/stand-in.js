// A scripted model server on loopback that speaks every protocol. The sandbox's `run` blocks it: use `start`.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { protocolAt, rejectionOf } from './stand-in-protocols.js'

export const KEY = ['stand', 'in', 'key', '0123456789'].join('-')

const ACT = Symbol('act')
const act = (perform) => ({ [ACT]: perform })

/** What a script may return besides a plain object (sent as JSON text) or a string (sent as it is). */
export const serve = {
  fenced: (value) => `\`\`\`json\n${JSON.stringify(value, undefined, 2)}\n\`\`\``,
  prose: (value) => `Here is what I found {in short}:\n${JSON.stringify(value)}\nHope that helps.`,
  thinking: (value) => `<think>Perhaps {"findings":[]}?</think>\n${JSON.stringify(value)}`,
  /** An answer with `finish` (`length`, `refusal` or the vendor's own word) or `tokens: {input, output}`. */
  answer: (value, options) => act((request, response) => answer(request, response, value, options)),
  status: (status, body = { error: { message: `stand-in error ${status}` } }, headers = {}) =>
    act((_, response) => send(response, status, body, headers)),
  rateLimit: (seconds = 0) =>
    serve.status(429, { error: { code: 'rate_limit_exceeded', message: 'Slow down' } }, { 'retry-after': seconds }),
  errorIn200: (error = { code: 400, message: 'Upstream failed' }) => serve.status(200, { error }),
  /** Headers, then blank lines for ever. */
  stall: () =>
    act((_, response) => {
      const timer = setInterval(() => response.write('\n'), 50).unref()
      response.on('close', () => clearInterval(timer))
    }),
  cutBody: () =>
    act((_, response) => response.writeHead(200).write('{"choices":[{"mess', () => response.socket.destroy())),
  raw: act,
}

/**
 * Starts a stand-in. `script` is one answer, a list (the last repeats) or a function, maybe async, of the request:
 * `{ provider, protocol, model, system, user, text, body, headers, path }`. `requests` lists the questions it got.
 */
export async function standIn(script = { findings: [] }, { latency = 0, models = [] } = {}) {
  const requests = []
  const answers = [script].flat()
  const next = typeof script === 'function' ? script : () => (answers.length > 1 ? answers.shift() : answers[0])

  const server = createServer(async (incoming, response) => {
    const { pathname: path } = new URL(incoming.url, 'http://127.0.0.1')
    const seen = { provider: path.split('/')[1], path, headers: incoming.headers }
    if (incoming.method !== 'POST') return listModels(seen, response, models)
    const protocol = protocolAt(path)
    if (!protocol) return send(response, 404, { error: { message: `No route ${path}` } })
    const body = await json(incoming).catch(() => undefined)
    if (!body) return response.destroy()
    const request = { ...seen, protocol: protocol.name, body, text: JSON.stringify(body), ...protocol.read(body, path) }
    requests.push(request)
    const rejection = rejectionOf(request, KEY)
    const scripted = rejection ? serve.status(rejection.status, { error: rejection }) : await next(request)
    await sleep(latency)
    if (scripted?.[ACT]) scripted[ACT](request, response)
    else answer(request, response, scripted)
  })
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  server.on('connection', (socket) => socket.unref())
  const url = `http://127.0.0.1:${server.address().port}`

  /** Keys and base URLs for these providers, without choosing them. */
  const reach = (...choices) =>
    Object.fromEntries(
      choices
        .map((choice) => choice.replace(/(-cli)?(:.*)?$/, ''))
        .flatMap((name) => [
          [`${name.toUpperCase()}_API_KEY`, KEY],
          [`CCG_${name.toUpperCase()}_BASE_URL`, `${url}/${name}`],
        ]),
    )
  return {
    url,
    requests,
    reach,
    /** The variables that choose these providers and point them here. */
    env: (...choices) => ({ CCG_PROVIDERS: choices.join(), ...reach(...choices) }),
    close() {
      server.close()
      server.closeAllConnections()
    },
  }
}

function listModels({ path, headers, provider }, response, models) {
  if (path.endsWith('/api/tags'))
    return send(response, 200, { models: ['qwen3:8b', ...models].map((name) => ({ name })) })
  if (!path.endsWith('/models')) return send(response, 404, '')
  const rejection = rejectionOf({ provider, headers }, KEY)
  if (rejection) return send(response, rejection.status, { error: rejection })
  send(response, 200, { data: models.map((id) => ({ id })), models: models.map((id) => ({ name: `models/${id}` })) })
}

function answer(request, response, value, { finish, tokens = { input: 1000, output: 100 } } = {}) {
  const text = typeof value === 'string' ? value : JSON.stringify(value)
  const protocol = protocolAt(request.path)
  const reply = { text, tokens, model: request.model, finish: protocol.finishes[finish ?? 'stop'] ?? finish }
  if (!request.body.stream && !request.path.includes(':stream')) return send(response, 200, protocol.whole(reply))
  const events = protocol.stream(reply).map((event) => {
    const name = event.type ? `event: ${event.type}\n` : ''
    return `${name}data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`
  })
  send(response, 200, events.join(''), { 'content-type': 'text/event-stream' })
}

function send(response, status, body, headers) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers })
  response.end(typeof body === 'string' ? body : JSON.stringify(body))
}
