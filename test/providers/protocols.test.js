import * as assert from 'uvu/assert'
import { PROVIDER_NAMES } from '../../src/config/settings/providers.ts'
import { ask, askStandIn, workspaceWith } from '../support/model-call.js'
import { serve, standIn } from '../support/stand-in.js'
import { createSuite } from '../support/suite.js'

const test = createSuite('provider protocols')

for (const provider of PROVIDER_NAMES) {
  test(`${provider} accepts our first request, and its reply is read`, async () => {
    const server = await standIn({ findings: ['é 漢'] })
    const answer = await ask(await workspaceWith(server.env(provider)))
    assert.equal([answer.reason, answer.reply], [undefined, { findings: ['é 漢'] }])
    assert.equal(answer.tokens, { input: 1000, output: 100 })
    assert.equal(
      server.requests.map(({ user }) => user),
      ['const a = 1'],
    )
    assert.match(server.requests[0].system, /^Review this\..*JSON.*"required":\["findings"\]/s)
    assert.not.match(server.requests[0].text, 'temperature')
  })
}

const CLEAN = { findings: [] }

for (const provider of ['deepseek', 'bailian', 'claude', 'gemini', 'ollama']) {
  test(`${provider}: a cut-off or refused answer fails even when its text parses, and is still paid for`, async () => {
    for (const [finish, failure] of [
      ['length', 'truncated'],
      ['refusal', 'refused'],
      ['a_new_word', 'refused'],
    ]) {
      const answer = await askStandIn(provider, serve.answer(CLEAN, { finish }))
      assert.equal([answer.failure, answer.requests.length, answer.tokens.output], [failure, 1, 100])
    }
  })
}

test('a stream that ends before its finish is not an answer', async () => {
  const chunk = `data: ${JSON.stringify({ choices: [{ delta: { content: JSON.stringify(CLEAN) } }] })}\n\n`
  const cut = serve.status(200, chunk, { 'content-type': 'text/event-stream' })
  assert.match((await askStandIn('bailian', cut, { CCG_BAILIAN_RETRIES: '0' })).reason, 'before it was finished')
})

test('a server that states no finish and no usage is read, and its tokens are estimated', async () => {
  const bare = serve.status(200, { choices: [{ message: { content: JSON.stringify(CLEAN) } }] })
  const answer = await askStandIn('deepseek', bare, {}, { user: 'x'.repeat(40_000) })
  assert.equal(answer.reply, CLEAN)
  assert.ok(answer.tokens.input > 10_000 && answer.cost > 0)
})

test("Gemini's thoughts are paid for but not read, and OpenRouter's own cost is believed", async () => {
  const parts = [{ thought: true, text: '{"findings":["draft"]}' }, { text: JSON.stringify(CLEAN) }]
  const usageMetadata = { promptTokenCount: 5, candidatesTokenCount: 7, thoughtsTokenCount: 30 }
  const candidates = [{ content: { parts }, finishReason: 'STOP' }]
  const gemini = await askStandIn('gemini', serve.status(200, { candidates, usageMetadata }))
  assert.equal([gemini.reply, gemini.tokens], [CLEAN, { input: 5, output: 37 }])

  const choices = [{ message: { content: JSON.stringify(CLEAN) }, finish_reason: 'stop' }]
  const routed = await askStandIn('openrouter', serve.status(200, { choices, usage: { prompt_tokens: 1, cost: 0.25 } }))
  assert.is(routed.cost, 0.25)
})

test('a base URL works bare, with its version and with a trailing slash', async () => {
  const server = await standIn()
  for (const [provider, base, path] of [
    ['local', '', '/v1/chat/completions'],
    ['local', '/v1/', '/v1/chat/completions'],
    ['local', '/v1/chat/completions', '/v1/chat/completions'],
    ['glm', '/api/coding/paas/v4', '/api/coding/paas/v4/chat/completions'],
    ['claude', '/claude/v1/', '/claude/v1/messages'],
    ['gemini', '/gemini/v1beta', '/gemini/v1beta/models/gemini-4-hydrogen:generateContent'],
    ['ollama', '/v1', '/api/chat'],
  ]) {
    const url = { [`CCG_${provider.toUpperCase()}_BASE_URL`]: server.url + base }
    assert.ok((await ask(await workspaceWith({ ...server.env(provider), ...url }))).ok)
    assert.is(server.requests.at(-1).path, path)
  }
})

test('Ollama is told not to cut the prompt, and given a window that holds it', async () => {
  const { requests } = await askStandIn('ollama', CLEAN, {}, { user: 'word '.repeat(20_000) })
  const { model, truncate, shift, options } = requests[0].body
  assert.equal([model, truncate, shift], ['qwen3:8b', false, false])
  assert.ok(options.num_ctx > 25_000)
})

test("the user's temperature and token limit are sent", async () => {
  const { requests } = await askStandIn('glm', CLEAN, { CCG_GLM_TEMP: '0', CCG_GLM_MAX_TOKENS: '99' })
  assert.equal([requests[0].body.temperature, requests[0].body.max_tokens], [0, 99])
})

test.run()
