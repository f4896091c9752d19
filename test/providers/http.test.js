import { once } from 'node:events'
import { createServer } from 'node:http'
import * as assert from 'uvu/assert'
import { proxyFor } from '../../src/http.ts'
import { askStandIn } from '../support/model-call.js'
import { KEY, serve, standIn } from '../support/stand-in.js'
import { createSuite } from '../support/suite.js'

const test = createSuite('provider errors, retries and proxies')
const CLEAN = { findings: [] }
const now = (status, body) => serve.status(status, body, { 'retry-after-ms': '0' })
const error = (status, fields) => now(status, { error: { message: 'No', ...fields } })
const minimax = (status_code) => now(200, { base_resp: { status_code, status_msg: 'No' } })

const RETRIED = [
  ['openai', 'a rate limit', serve.rateLimit()],
  ['openai', 'a date to wait for', serve.rateLimit(new Date(0).toUTCString())],
  ['openai', 'x-should-retry', serve.status(400, '', { 'x-should-retry': 'true', 'retry-after': '0' })],
  ['bailian', 'insufficient_quota', error(429, { code: 'insufficient_quota' })],
  ['claude', 'an overload', error(529, { type: 'overloaded_error' })],
  ['gemini', 'a wait in the body', serve.status(429, { error: { message: 'Please retry in 0.01s.' } })],
  ['minimax', 'a rate limit in HTTP 200', minimax(1002)],
  ['openrouter', 'an upstream failure in HTTP 200', now(200, { choices: [{ error: { code: 502, message: 'No' } }] })],
  ['openrouter', 'a 402 with a wait', error(402)],
  ['deepseek', 'a cut body', serve.cutBody()],
  ['deepseek', 'a finish for lack of resources', serve.answer(CLEAN, { finish: 'insufficient_system_resource' })],
]

const FINAL = [
  ['openai', 'quota', error(429, { type: 'insufficient_quota' })],
  ['openai', 'rejected', serve.status(503, '', { 'x-should-retry': 'false' })],
  ['openai', 'too-long', error(400, { code: 'context_length_exceeded' })],
  ['openai', 'unavailable', serve.rateLimit(3600)],
  ['openai', 'refused', now(200, { choices: [{ message: { refusal: 'No' }, finish_reason: 'stop' }] })],
  ['claude', 'quota', error(429, { details: { error_code: 'enforced_spend_limit_reached' } })],
  ['claude', 'invalid', now(200, { stop_reason: 'end_turn', content: 7 })],
  ['gemini', 'quota', error(429, { details: [{ quotaId: 'RequestsPerDay' }] })],
  ['gemini', 'auth', error(400, { details: [{ reason: 'API_KEY_INVALID' }] })],
  ['gemini', 'refused', now(200, { promptFeedback: { blockReason: 'SAFETY' } })],
  ['bailian', 'quota', error(400, { code: 'Arrearage' })],
  ['bailian', 'refused', error(400, { code: 'DataInspectionFailed' })],
  ['deepseek', 'quota', serve.status(402)],
  ['kimi', 'quota', error(429, { type: 'exceeded_current_quota_error' })],
  ['glm', 'quota', error(429, { code: '1113' })],
  ['minimax', 'auth', minimax(1004)],
  ['minimax', 'quota', now(500, 'insufficient balance (1008)')],
  ['openrouter', 'rejected', serve.errorIn200()],
  ['local', 'too-long', error(400, { type: 'exceed_context_size_error' })],
  ['local', 'invalid', serve.status(200, ' '.repeat(17 * 2 ** 20))],
  ['ollama', 'too-long', now(400, { error: 'the input length exceeds the context length' })],
]

for (const [provider, what, fault] of RETRIED) {
  test(`${provider} is asked again after ${what}`, async () => {
    const { reply, requests } = await askStandIn(provider, [fault, CLEAN])
    assert.equal([reply, requests.length], [CLEAN, 2])
  })
}

for (const [provider, kind, fault] of FINAL) {
  test(`${provider} is not asked again when the failure is ${kind}`, async () => {
    const { failure, requests } = await askStandIn(provider, [fault, CLEAN])
    assert.equal([failure, requests.length], [kind, 1])
  })
}

test('retries stop at their setting', async () => {
  const { reason, requests } = await askStandIn('kimi', serve.rateLimit(), { CCG_KIMI_RETRIES: '2' })
  assert.equal([reason, requests.length], ['HTTP 429: Slow down', 3])
})

test('a field that the server rejects by name is dropped, once', async () => {
  const refusal = error(400, { message: 'response_format is not supported' })
  const { requests, failure } = await askStandIn('local', refusal)
  assert.equal([failure, ...requests.map(({ body }) => 'response_format' in body)], ['rejected', true, false])
})

test('a trickling server, and a wait between tries, end at the limit that is named', async () => {
  assert.match((await askStandIn('glm', serve.stall(), { CCG_GLM_TIMEOUT: '0.2' })).reason, 'CCG_GLM_TIMEOUT')
  for (const fault of [serve.stall(), serve.rateLimit(50)]) {
    assert.match((await askStandIn('glm', fault, { CCG_DEADLINE: '0.3' })).reason, 'CCG_DEADLINE')
  }
})

test('a redirect is not followed', async () => {
  const elsewhere = await standIn()
  const answer = await askStandIn('claude', serve.status(307, '', { location: `${elsewhere.url}/claude/v1/messages` }))
  assert.match(answer.reason, 'redirects')
  assert.equal(elsewhere.requests, [])
})

test('a key that the vendor echoes is masked, however short', async () => {
  const short = await askStandIn('mimo', CLEAN, { MIMO_API_KEY: 'abc123' })
  assert.is(short.reason, 'HTTP 401: Incorrect API key provided: [REDACTED]')
  assert.not.match((await askStandIn('mimo', error(400, { message: `Bad ${KEY}` }))).reason, KEY)
})

test('a password in the base URL is neither sent nor shown', async () => {
  const server = await standIn()
  const answer = await askStandIn('local', CLEAN, { CCG_LOCAL_BASE_URL: server.url.replace('//', '//me:hunter2@') })
  assert.equal([answer.failure, answer.reason.includes('hunter2'), server.requests], ['setup', false, []])
})

/** Runs `use` with proxy variables that point at a recording proxy, which forwards nothing. */
async function withProxy(use) {
  const seen = []
  const proxy = createServer((request, response) => {
    seen.push(request.url)
    response.writeHead(403).end()
  })
  proxy.on('connect', (request, socket) => {
    seen.push(request.url)
    // It never answers, and closes only once the client has.
    socket.resume().on('end', () => socket.end())
  })
  await once(proxy.listen(0, '127.0.0.1'), 'listening')
  process.env.HTTP_PROXY = process.env.HTTPS_PROXY = `http://127.0.0.1:${proxy.address().port}`
  try {
    await use(seen)
  } finally {
    for (const name of ['HTTP_PROXY', 'HTTPS_PROXY', 'NO_PROXY']) delete process.env[name]
    await new Promise((done) => proxy.close(done))
  }
}

test('a remote host is reached through the proxy, and a silent proxy is let go at the timeout', () =>
  withProxy(async (seen) => {
    await askStandIn('local', CLEAN, { CCG_LOCAL_BASE_URL: 'http://models.invalid/v1' })
    const secure = { CCG_LOCAL_BASE_URL: 'https://models.invalid/v1', CCG_LOCAL_TIMEOUT: '1' }
    assert.is((await askStandIn('local', CLEAN, secure)).failure, 'timeout')
    assert.equal(seen, ['http://models.invalid/v1/chat/completions', 'models.invalid:443'])
  }))

test('loopback and NO_PROXY hosts bypass the proxy', () =>
  withProxy(async (seen) => {
    assert.ok((await askStandIn('local', CLEAN)).ok)
    assert.equal(seen, [])
    process.env.NO_PROXY = '.inside.invalid'
    assert.is(proxyFor(new URL('https://llm.inside.invalid')), '')
    assert.is(proxyFor(new URL('https://llm.outside.invalid')), process.env.HTTPS_PROXY)
  }))

test.run()
