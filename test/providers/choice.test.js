import * as assert from 'uvu/assert'
import { providers } from '../../src/config/settings/providers.ts'
import { allChoices, ambientHint, chosenProviders } from '../../src/providers/choice.ts'
import { endpointOf, recipientOf } from '../../src/providers/endpoint.ts'
import { modelsOf } from '../../src/providers/models.ts'
import { workspaceWith } from '../support/model-call.js'
import { createRepo } from '../support/sandbox.js'
import { createSuite } from '../support/suite.js'

const test = createSuite('choosing providers')
const folder = createRepo()

async function settingsWith(variables, stored = '') {
  folder.at(folder.env.HOME).write({ '.config/ccg/config': stored })
  return (await workspaceWith(variables, folder)).settings
}
const names = (settings) => allChoices(settings).map(({ provider }) => provider)
const models = async (variables, tier = 'balanced') => {
  const settings = await settingsWith(variables)
  return chosenProviders(settings).flatMap((choice) => modelsOf(settings, choice, tier))
}

test('a key in the environment chooses nothing and earns a hint, unless the user said no', async () => {
  const ambient = { OPENAI_API_KEY: 'k', ANTHROPIC_API_KEY: 'k', CCG_SYNTH_PROVIDER: 'claude' }
  assert.equal(names(await settingsWith(ambient)), [])
  assert.match(ambientHint(await settingsWith(ambient)), /CCG_PROVIDERS openai,claude$/)
  assert.is(ambientHint(await settingsWith(ambient, 'CCG_OFFER_PROVIDERS=off')), undefined)
})

test('stored keys choose their providers, until CCG_PROVIDERS names others or none', async () => {
  const stored = 'OPENAI_API_KEY=k\nDASHSCOPE_API_KEY=k'
  assert.equal(names(await settingsWith({ KIMI_API_KEY: 'k' }, stored)), ['openai', 'bailian'])
  assert.equal(names(await settingsWith({ CCG_PROVIDERS: 'ollama', CCG_SYNTH_PROVIDER: 'glm' }, stored)), [
    'ollama',
    'glm',
  ])
  assert.equal(names(await settingsWith({ CCG_PROVIDERS: 'None', CCG_SYNTH_PROVIDER: 'glm' }, stored)), [])
})

test('CCG_PROVIDERS takes any case, spaces and colons in a model, and refuses the rest', async () => {
  assert.equal(chosenProviders(await settingsWith({ CCG_PROVIDERS: 'Ollama:qwen3:8b , claude-cli' })), [
    { provider: 'ollama', model: 'qwen3:8b' },
    { provider: 'claude', cli: true },
  ])
  for (const wrong of ['deepsek', 'glm,kimi,mimo', 'kimi-cli', 'glm:', 'codex:--help', 'none,glm']) {
    assert.is(providers.CCG_PROVIDERS.type.parse(wrong), undefined, wrong)
  }
})

test("no provider setting can come from a repository's files, and no key is part of a review's policy", () => {
  for (const [name, { team, secret, policy }] of Object.entries(providers)) {
    assert.not.ok(team, name)
    if (name.endsWith('_KEY')) assert.ok(secret && !policy, name)
  }
})

test('family follows the model, not the gateway', async () => {
  const families = async (CCG_PROVIDERS) => (await models({ CCG_PROVIDERS })).map(({ family }) => family)
  assert.equal(await families('bailian'), ['qwen', 'deepseek'])
  assert.equal(await families('openrouter:anthropic/claude-x,ollama:deepseek-r1-distill-qwen'), ['claude', 'deepseek'])
  assert.equal(await families('kimi:unheard-of,openai:glm-5.3'), ['kimi', 'glm'])
})

test('a model and its price can be overridden', async () => {
  const [model] = await models({ CCG_PROVIDERS: 'glm', CCG_GLM_MODEL: 'glm-9', CCG_PRICES: 'a=1/1, glm-9=0.5/2' })
  assert.equal([model.id, model.price], ['glm-9', { input: 0.5, output: 2 }])
})

test('a key means HTTP, no key or -cli the client, and only what has no key is taken to be free', async () => {
  const how = async (variables) => (await models(variables)).map(({ cli, price }) => [cli, price?.input])[0]
  assert.equal(await how({ CCG_PROVIDERS: 'codex' }), [true, 0])
  assert.equal(await how({ CCG_PROVIDERS: 'codex', OPENAI_API_KEY: 'k' }), [false, 2])
  assert.equal(await how({ CCG_PROVIDERS: 'codex-cli', OPENAI_API_KEY: 'k' }), [true, 2])
  const remote = { CCG_PROVIDERS: 'local', CCG_LOCAL_BASE_URL: 'https://models.invalid' }
  assert.equal(await how({ ...remote, LOCAL_API_KEY: 'k' }), [false, undefined])
})

test("another tool's base URL does not divert a stored key", async () => {
  const OPENAI_BASE_URL = 'https://gateway.invalid/v1'
  const key = 'OPENAI_API_KEY=k\n'
  const ambient = await settingsWith({ OPENAI_BASE_URL }, key)
  assert.throws(() => endpointOf(ambient, 'openai', false), /gateway\.invalid.*CCG_OPENAI_BASE_URL/)
  assert.is(recipientOf(ambient, 'openai'), 'gateway.invalid (OPENAI_BASE_URL)')
  for (const [variables, stored] of [
    [{ OPENAI_BASE_URL }, `${key}OPENAI_BASE_URL=${OPENAI_BASE_URL}`],
    [{ OPENAI_BASE_URL, CCG_PROVIDERS: 'openai' }, key],
    [{ OPENAI_BASE_URL, OPENAI_API_KEY: 'k' }, 'CCG_PROVIDERS=openai'],
    [{ CCG_OPENAI_BASE_URL: OPENAI_BASE_URL }, key],
  ]) {
    assert.is(endpointOf(await settingsWith(variables, stored), 'openai', false).url.href, OPENAI_BASE_URL)
  }
})

test("another tool's malformed base URL troubles only its own provider", async () => {
  const settings = await settingsWith({ OPENAI_BASE_URL: 'localhost:1234' })
  assert.throws(() => endpointOf(settings, 'openai', false), /OPENAI_BASE_URL is not an http/)
})

test.run()
