import { uniqueBy } from '../collections.ts'
import type { Workspace } from '../config/load.ts'
import { providerSetting } from '../config/settings/providers.ts'
import { didYouMean } from '../nearest.ts'
import { selfCommand } from '../self-command.ts'
import { callModel, startDeadline } from './call.ts'
import { SERVER_DEFAULT } from './catalogue.ts'
import { allChoices, type Choice } from './choice.ts'
import { endpointOf, recipientOf } from './endpoint.ts'
import { listModels } from './http/ask.ts'
import { everyModelOf, type Model, modelName } from './models.ts'
import { fillTemplate } from './template.ts'

export interface ModelCheck {
  /** `provider:id`. */
  name: string
  /** `warn`: it answers, but its provider no longer lists it. */
  status: 'ok' | 'warn' | 'fail'
  detail: string
  hints: string[]
}

/** Asks every model of the chosen providers one tiny question that holds no code. Only a real call proves a key. */
export async function checkProviders(workspace: Workspace): Promise<ModelCheck[]> {
  const signal = startDeadline(workspace.settings)
  const checks = await Promise.all(
    allChoices(workspace.settings).map((choice) => checkChoice(workspace, choice, signal)),
  )
  return uniqueBy(checks.flat(), ({ name }) => name)
}

async function checkChoice(workspace: Workspace, choice: Choice, signal: AbortSignal): Promise<ModelCheck[]> {
  const models = everyModelOf(workspace.settings, choice)
  const listed = models.some((model) => model.cli) ? [] : await listedIds(workspace, choice, signal)
  const checks: ModelCheck[] = []
  // One at a time: a free plan may allow no more.
  for (const model of models) checks.push(await checkModel(workspace, model, listed, signal))
  return checks
}

async function listedIds({ settings }: Workspace, { provider }: Choice, signal: AbortSignal): Promise<string[]> {
  try {
    return (await listModels(endpointOf(settings, provider, false), signal)) ?? []
  } catch {
    return [] // The question that follows meets the same fault, and reports it.
  }
}

async function checkModel(
  workspace: Workspace,
  model: Model,
  listed: string[],
  signal: AbortSignal,
): Promise<ModelCheck> {
  const text = fillTemplate('ping')
  const question = { model, stage: 'doctor', system: text, user: text, schema: { type: 'object' }, signal }
  const answer = await callModel(workspace, { ...question, validate: () => true })
  const name = modelName(model)
  const known = [SERVER_DEFAULT, ...listed].some((id) => id === model.id || id === `${model.id}:latest`)
  const unlisted = listed.length > 0 && !known
  const hints = unlisted
    ? [
        ...didYouMean(model.id, listed),
        `Name another: ${selfCommand()} config set ${providerSetting(model.provider, 'MODEL')} ID`,
      ]
    : []
  if (!answer.ok) return { name, status: 'fail', detail: answer.reason, hints }
  if (unlisted) return { name, status: 'warn', detail: 'answers, but its provider does not list it', hints }
  return { name, status: 'ok', detail: `answers from ${recipientOf(workspace.settings, model.provider)}`, hints }
}
