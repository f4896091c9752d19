import type { Workspace } from '../../config/load.ts'
import { openCache } from '../../providers/cache.ts'
import { callModel, startDeadline } from '../../providers/call.ts'
import { type Choice, chosenProviders, type ProviderName } from '../../providers/choice.ts'
import { type Model, modelName, modelsOf } from '../../providers/models.ts'
import type { Mend } from '../../providers/reply.ts'
import { scrub } from '../../providers/scrub.ts'
import { sensitiveKind } from '../../review/categories.ts'
import { plural } from '../../text.ts'
import type { Conflict } from '../conflict.ts'
import type { MergeInput, Segment } from '../engine/segments.ts'
import type { Attempt } from '../layers.ts'
import { admitProposals } from './answers.ts'
import { commitMessages, type Excerpt, excerptsOf, writePrompt } from './prompt.ts'
import { schema } from './reply.schema.ts'
import { validate } from './reply.validate.js'

interface Reply {
  resolutions: { id: number; text: string | null; reason?: string }[]
}

interface Request {
  workspace: Workspace
  conflict: Conflict
  input: MergeInput
  facts: Record<string, string>
  notes: string[]
}

// An id given as text, or a null reason, says nothing against the answer.
const mend: Mend = ({ resolutions }) => ({
  resolutions: Array.isArray(resolutions)
    ? resolutions.map((each) => ({ id: Number(each?.id), text: each?.text, reason: each?.reason ?? undefined }))
    : resolutions,
})

// Asked in turn; those in one round race. Any other chosen provider follows.
const ROUNDS: ProviderName[][] = [['bailian'], ['claude'], ['codex', 'gemini']]
const REASON_LENGTH = 160

/** Asks the chosen models about the open conflicts, until none is left. Each round sees only what is still open. */
export async function askModels(
  workspace: Workspace,
  conflict: Conflict,
  input: MergeInput,
  start: Segment[],
): Promise<Attempt> {
  if (sensitiveKind(conflict.path)) return { plan: start, notes: ['no model sees a file of credentials'] }
  const { settings } = workspace
  const facts = { path: conflict.path, ...commitMessages(workspace, conflict) }
  const request: Request = { workspace, conflict, input, facts, notes: [] }
  const excerpts = sendable(request, start)
  const deadline = startDeadline(settings)
  let plan = start
  for (const round of roundsOf(chosenProviders(settings))) {
    const open = excerpts.filter(({ index }) => plan[index]?.kind === 'open')
    if (open.length === 0) break
    const race = new AbortController()
    const signal = AbortSignal.any([deadline, race.signal])
    const entrants = round.flatMap((choice) => modelsOf(settings, choice, 'balanced').slice(0, 1))
    const before = plan
    const run = async (model: Model): Promise<void> => {
      const improved = await askOne(request, model, before, open, signal)
      if (!improved || race.signal.aborted) return
      plan = improved
      race.abort()
    }
    await Promise.all(entrants.map(run))
  }
  return { plan, notes: request.notes }
}

function roundsOf(choices: Choice[]): Choice[][] {
  const ranked = ROUNDS.map((names) => choices.filter(({ provider }) => names.includes(provider)))
  return [...ranked, ...choices.filter((choice) => !ranked.flat().includes(choice)).map((choice) => [choice])]
}

function sendable({ workspace, notes }: Request, plan: Segment[]): Excerpt[] {
  const open = plan.filter(({ kind }) => kind === 'open').length
  if (open > workspace.settings.get('CCG_MERGE_MAX_CONFLICTS')) {
    notes.push(`${plural(open, 'conflict')} are too many for a model (CCG_MERGE_MAX_CONFLICTS)`)
    return []
  }
  const excerpts = excerptsOf(workspace, plan)
  if (excerpts.length < open) notes.push('no model sees a conflict that holds a secret')
  let room = workspace.settings.get('CCG_MAX_PROMPT_KB') * 1024
  const fitting = excerpts.filter((excerpt) => {
    const size = Buffer.byteLength(JSON.stringify(excerpt))
    if (size > room) return false
    room -= size
    return true
  })
  if (fitting.length < excerpts.length) notes.push('some conflicts are too long for a model (CCG_MAX_PROMPT_KB)')
  return fitting
}

/** The plan with this model's usable answers, or undefined when it gave none. */
async function askOne(
  { workspace, conflict, input, facts, notes }: Request,
  model: Model,
  start: Segment[],
  excerpts: Excerpt[],
  signal: AbortSignal,
): Promise<Segment[] | undefined> {
  const name = modelName(model)
  const cache = openCache<Reply>(workspace, 'merge')
  const key = [name, facts, excerpts]
  let reply = cache.get(key)
  if (!reply) {
    const question = { model, stage: 'merge', ...writePrompt(facts, excerpts), schema, validate, mend, signal }
    const answer = await callModel<Reply>(workspace, question)
    if (!answer.ok && answer.failure !== 'cancelled') notes.push(`${name}: ${answer.reason}`)
    if (!answer.ok) return undefined
    reply = answer.reply
  }
  const { resolutions } = reply
  const proposals = excerpts.flatMap(({ index }, at) => {
    const { text, reason } = resolutions.find(({ id }) => id === at + 1) ?? {}
    const why = reason ? `: ${scrub(workspace.settings, reason).slice(0, REASON_LENGTH)}` : ''
    return typeof text === 'string' ? { index, text, reason: `by ${name}${why}` } : []
  })
  const { plan, refusals } = await admitProposals(conflict, input, start, proposals)
  if (refusals.length === 0) cache.set(key, reply)
  else notes.push(`${name}: an answer was refused: ${refusals[0]}`)
  if (proposals.length < excerpts.length) {
    notes.push(`${name} declined ${plural(excerpts.length - proposals.length, 'conflict')}`)
  }
  return proposals.length > refusals.length ? plan : undefined
}
