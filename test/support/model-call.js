// Calls a model from inside the test process, with a scratch repository and only the given variables.
import { Ajv } from 'ajv'
import { loadSettings } from '../../src/config/load.ts'
import { openRepo } from '../../src/git/repo.ts'
import { callModel, startDeadline } from '../../src/providers/call.ts'
import { chosenProviders } from '../../src/providers/choice.ts'
import { modelsOf } from '../../src/providers/models.ts'
import { createRepo } from './sandbox.js'
import { standIn } from './stand-in.js'

export const schema = { type: 'object', required: ['findings'], properties: { findings: { type: 'array' } } }
export const validate = new Ajv({ allErrors: true }).compile(schema)

export async function workspaceWith(variables, folder = createRepo()) {
  const repo = openRepo(folder.root, { ...folder.env, ...variables })
  return { repo, settings: await loadSettings(repo), folder }
}

/** Asks the first chosen provider's balanced model. */
export function ask(workspace, question = {}) {
  const { settings } = workspace
  return callModel(workspace, {
    model: question.model ?? modelsOf(settings, chosenProviders(settings)[0], 'balanced')[0],
    stage: 'review',
    system: 'Review this.',
    user: 'const a = 1',
    schema,
    validate,
    signal: startDeadline(settings),
    ...question,
  })
}

/** Asks one provider at a new stand-in. The answer comes with the `requests` that the stand-in got. */
export async function askStandIn(provider, script, variables = {}, question = {}) {
  const server = await standIn(script)
  const answer = await ask(await workspaceWith({ ...server.env(provider), ...variables }), question)
  server.close()
  return { ...answer, requests: server.requests }
}
