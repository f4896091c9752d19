// The one door to a model: nothing else in the product sends text to one.
import type { Settings, Workspace } from '../config/load.ts'
import { record } from '../ledger/ledger.ts'
import { stopWithUs } from '../process-group.ts'
import type { FailureKind, ModelCall, Tokens } from '../records/model-call.ts'
import { stamp } from '../records/stamp.ts'
import { requireBudget } from './budget.ts'
import { keepArtifact } from './cache.ts'
import { allChoices } from './choice.ts'
import { endpointOf } from './endpoint.ts'
import type { Exchange } from './exchange.ts'
import { Failure, interrupted } from './failure.ts'
import { costOf, type Model, modelName } from './models.ts'
import { type Mend, readReply, type Validator } from './reply.ts'
import { reasonOf, scrub } from './scrub.ts'
import { fillTemplate } from './template.ts'
import { untrustedMarkers } from './untrusted.ts'

export interface Question {
  model: Model
  /** What the call is for, as `ccg usage` shows it: review, synthesis, merge... */
  stage: string
  system: string
  user: string
  /** It is added to the prompt. */
  schema: object
  validate: Validator
  mend?: Mend
  /** The deadline that all calls of one run share, from `startDeadline`. */
  signal: AbortSignal
}

export interface Usage {
  tokens: Tokens
  /** US dollars. Absent when the price is unknown. */
  cost?: number
  ms: number
}

type Outcome<Reply> = { ok: true; reply: Reply } | { ok: false; failure: FailureKind; reason: string }

/** `warning` says that the ledger could not take the call's record. */
export type Answer<Reply> = Outcome<Reply> & Usage & { warning?: string }

const REPAIR_EXCERPT = 8000

/** A signal that aborts once CCG_DEADLINE has passed. It does not keep the process alive. */
export function startDeadline(settings: Settings): AbortSignal {
  // Not AbortSignal.timeout: Node 20 may collect that one while only AbortSignal.any refers to it.
  const controller = new AbortController()
  const expire = (): void => controller.abort(new DOMException('CCG_DEADLINE has passed', 'TimeoutError'))
  setTimeout(expire, settings.get('CCG_DEADLINE') * 1000).unref()
  return controller.signal
}

/** Loads the HTTP client at the next pause, such as the wait for a grammar, instead of just before the first request. */
export const loadClientSoon = (): unknown => setImmediate(() => import('./http/ask.ts')).unref()

/** Asks a chosen model, with secrets masked, for a reply that fits the schema. A failure is returned, never thrown. */
export async function callModel<Reply>(workspace: Workspace, question: Question): Promise<Answer<Reply>> {
  const { model, stage } = question
  const started = performance.now()
  const tokens: Tokens = { input: 0, output: 0 }
  let reportedCost: number | undefined
  const charge: Exchange['charge'] = (used, cost) => {
    for (const side of ['input', 'output'] as const) tokens[side] += Math.max(Number(used[side]) || 0, 0)
    if (typeof cost === 'number' && cost >= 0) reportedCost = (reportedCost ?? 0) + cost
  }

  // Ctrl-C during the wait then ends in an orderly exit, which removes the scratch folders.
  const release = stopWithUs(() => {})
  let exchange: Exchange | undefined
  let outcome: Outcome<Reply>
  try {
    exchange = { ...admit(workspace, question), charge }
    outcome = { ok: true, reply: await askAndRepair<Reply>(workspace, question, exchange) }
  } catch (error) {
    const failure = error instanceof Failure ? error.kind : 'setup'
    outcome = { ok: false, failure, reason: reasonOf(workspace.settings, error) }
  }
  release()

  const usage = { tokens, cost: reportedCost ?? costOf(model, tokens), ms: Math.round(performance.now() - started) }
  if (!exchange) return { ...outcome, ...usage }
  const call = { ...stamp(), stage, provider: model.provider, model: model.id, ...usage }
  const failure = outcome.ok ? undefined : outcome.failure
  const warning = record<ModelCall>(workspace.repo, 'model-call', { ...call, failure })
  return { ...outcome, ...usage, warning }
}

const roughTokens = (text: string): number => Math.ceil(Buffer.byteLength(text) / 4)

function admit(workspace: Workspace, { model, system, user, schema, signal }: Question): Omit<Exchange, 'charge'> {
  const { repo, settings } = workspace
  const chosen = allChoices(settings).some(({ provider }) => provider === model.provider)
  if (!chosen) throw new Failure('setup', 'not among the providers you chose (CCG_PROVIDERS)')
  if (signal.aborted) throw interrupted(signal, 'CCG_DEADLINE')
  const endpoint = endpointOf(settings, model.provider, model.cli)
  requireBudget(workspace, model)
  return {
    endpoint,
    model: model.id,
    system: fillTemplate('reply-format', { system: scrub(settings, system), schema: JSON.stringify(schema) }),
    user: scrub(settings, user),
    schema,
    env: repo.env,
    signal,
  }
}

async function askAndRepair<Reply>(workspace: Workspace, question: Question, exchange: Exchange): Promise<Reply> {
  const { model, stage, validate, mend } = question
  const ask = model.cli ? (await import('./clients/ask.ts')).askClient : (await import('./http/ask.ts')).askOverHttp
  async function attempt(user: string): Promise<string> {
    let counted = false
    const charge: Exchange['charge'] = (used, cost) => {
      counted ||= Boolean(used.input)
      exchange.charge(used, cost)
    }
    const text = String(await ask({ ...exchange, user, charge }))
    // A server that reports no usage still bills for it.
    if (!counted) exchange.charge({ input: roughTokens(exchange.system + user), output: roughTokens(text) })
    keepArtifact(workspace, () => ({
      ...stamp(),
      stage,
      model: modelName(model),
      system: exchange.system,
      user,
      reply: scrub(workspace.settings, text),
    }))
    return text
  }

  const text = await attempt(exchange.user)
  const first = readReply<Reply>(text, validate, mend)
  if ('reply' in first) return first.reply

  const { notice, wrap } = untrustedMarkers()
  const answer = wrap('your last answer', scrub(workspace.settings, text).slice(-REPAIR_EXCERPT))
  const repair = fillTemplate('repair', { user: exchange.user, problem: first.problem, notice, answer })
  const second = readReply<Reply>(await attempt(repair), validate, mend, true)
  if ('reply' in second) return second.reply
  throw new Failure('invalid', `no usable reply in two tries: ${second.problem}`)
}
