import * as assert from 'uvu/assert'
import { modelName } from '../../../src/providers/models.ts'
import { modeFor } from '../../../src/review/mode.ts'
import { choosePanel } from '../../../src/review/models/panel.ts'
import { workspaceWith } from '../../support/model-call.js'
import { createRepo } from '../../support/sandbox.js'
import { createSuite } from '../../support/suite.js'

const test = createSuite('the panel')
const folder = createRepo()
const settingsOf = async (env) => (await workspaceWith(env, folder)).settings

test('risk picks the mode unless CCG_MODE does', async () => {
  const [auto, forced] = [await settingsOf({}), await settingsOf({ CCG_MODE: 'cost' })]
  const modes = [29, 30, 70, 71].map((score) => modeFor(auto, { score }))
  assert.equal(modes, ['cost', 'balanced', 'balanced', 'quality'])
  assert.is(modeFor(forced, { score: 100 }), 'cost')
})

const CASES = [
  ['bailian', 'cost', {}, ['qwen', 'deepseek'], 'bailian:qwen3.8-flash'],
  ['deepseek,gemini', 'cost', {}, ['deepseek', 'gemini'], 'gemini:'],
  ['gemini,codex', 'cost', {}, ['gemini', 'gpt'], 'codex:'],
  ['openai,openrouter', 'cost', {}, ['gpt', 'glm'], 'openai:'],
  ['openai,codex', 'cost', {}, ['gpt'], 'codex:'],
  ['openai,codex', 'cost', { CCG_ALLOW_SAME_VENDOR: '1' }, ['gpt', 'gpt'], 'codex:'],
  ['claude,bailian', 'balanced', {}, ['qwen', 'deepseek'], 'claude:'],
  ['openrouter:anthropic/claude-opus-5-6,glm', 'cost', {}, ['glm'], 'openrouter:'],
  ['claude,kimi', 'quality', {}, ['claude', 'kimi'], 'claude:'],
  ['claude', 'cost', {}, ['claude'], 'claude:'],
  ['openai,kimi', 'cost', { CCG_SYNTH_PROVIDER: 'glm' }, ['gpt', 'kimi'], 'glm:'],
  ['ollama:qwen3,ollama:llama4', 'cost', {}, ['qwen', 'llama'], 'ollama:llama4'],
]

for (const [providers, mode, env, families, synthesiser] of CASES) {
  test(`${providers} in ${mode} mode ${Object.keys(env)}`, async () => {
    const { reviewers, synthesisersFor, notes } = choosePanel(
      await settingsOf({ CCG_PROVIDERS: providers, ...env }),
      mode,
    )
    assert.equal(
      reviewers.map(({ family }) => family),
      families,
    )
    assert.match(modelName(synthesisersFor([{ model: reviewers[0] }])[0]), synthesiser)
    assert.is(notes.join().includes('Only one model family'), new Set(families).size === 1)
  })
}

test.run()
