import type { Workspace } from '../../config/load.ts'
import { openCache } from '../../providers/cache.ts'
import { type Model, modelName } from '../../providers/models.ts'
import { worstFirst } from '../../records/finding.ts'
import { type Context, pathsOf } from './context.ts'
import type { Excerpt } from './excerpt.ts'
import { schema } from './findings.schema.ts'
import { validate } from './findings.validate.js'
import { type Claim, ground, type Reported } from './ground.ts'
import { promptRoom } from './limits.ts'
import { mendFindings } from './mend.ts'
import { packBatches } from './related.ts'
import { type Session, type Task, taskKey } from './session.ts'

interface Reply {
  findings: Reported[]
  /** How many more named no file, quoted no code or said nothing. */
  unreadable: number
  message?: string
  risk?: number
}

/** What one reviewer said of one excerpt. This is what the cache holds. */
export interface Opinion {
  claims: Claim[]
  /** The excerpt's surroundings at the time, when there are claims. */
  surroundings?: string
  /** The reply's invented findings are counted on its first excerpt. */
  dropped: number
  risk: number
  /** A commit message, and the files that it describes. */
  proposal?: { message: string; paths: string[] }
}

/** All that one reviewer made of a change. */
export interface Reading {
  model: Model
  opinions: Map<Excerpt, Opinion>
  /** The excerpts that the cache had no answer for. */
  sent: Set<Excerpt>
  missed: Map<Excerpt, { reason: string; pastLimit: boolean }>
}

const TASK: Task = { stage: 'review', template: 'review', schema, validate, mend: mendFindings }
const MOST_FINDINGS = 50
const LONGEST = { title: 160, detail: 800, message: 1500 }

/** What the cache holds of each model's review, and what is left to send. */
export function recallReadings(workspace: Workspace, context: Context, models: Model[]): Reading[] {
  const cache = openCache<Opinion>(workspace, taskKey(TASK))
  return models.map((model) => {
    const reading: Reading = { model, opinions: new Map(), sent: new Set(), missed: new Map() }
    for (const excerpt of context.excerpts) {
      const opinion = cache.get(context.keyOf(model, excerpt))
      const holds = opinion && (!opinion.surroundings || opinion.surroundings === context.surroundings(excerpt))
      if (holds) reading.opinions.set(excerpt, opinion)
      else reading.sent.add(excerpt)
    }
    return reading
  })
}

/** Completes the readings: each model reviews, on its own, what it has not answered before. */
export async function askReviewers(
  workspace: Workspace,
  session: Session,
  context: Context,
  readings: Reading[],
): Promise<void> {
  const cache = openCache<Opinion>(workspace, taskKey(TASK))

  async function review(reading: Reading, batch: Excerpt[]): Promise<void> {
    const { model } = reading
    const outcome = await session.ask<Reply>(TASK, model, [...context.asides(batch), ...context.evidence(batch)])
    if ('reply' in outcome) {
      for (const [excerpt, opinion] of opinionsIn(outcome.reply, batch, session)) {
        if (opinion.claims.length > 0) opinion.surroundings = context.surroundings(excerpt)
        reading.opinions.set(excerpt, opinion)
        cache.set(context.keyOf(model, excerpt), opinion)
      }
    } else if (outcome.failure === 'too-long' && batch.length > 1) {
      const middle = batch.length >> 1
      await Promise.all([review(reading, batch.slice(0, middle)), review(reading, batch.slice(middle))])
    } else {
      const { failure, reason } = outcome
      for (const excerpt of batch) reading.missed.set(excerpt, { reason, pastLimit: failure === 'limit' })
      const hint = failure === 'too-long' ? '; lower CCG_MAX_PROMPT_KB' : ''
      session.warnings.add(
        failure === 'limit'
          ? `Some files were left out, ${reason}.`
          : `${modelName(model)} did not review: ${reason}${hint}`,
      )
    }
  }

  const room = promptRoom(workspace.settings).code
  // The reviewers take turns at the allowance, so that both see the riskiest files.
  const calls = readings
    .flatMap((reading) =>
      packBatches([...reading.sent], context.relatives, room).map((batch, turn) => ({ reading, batch, turn })),
    )
    .sort((a, b) => a.turn - b.turn)
  await Promise.all(calls.map(({ reading, batch }) => review(reading, batch)))
}

export const opinionsOf = (readings: Reading[]): Opinion[] => readings.flatMap(({ opinions }) => [...opinions.values()])

function opinionsIn(reply: Reply, batch: Excerpt[], { tidy }: Session): Map<Excerpt, Opinion> {
  const { findings, unreadable, message, risk } = reply
  const proposal = message?.trim() ? { message: tidy(message, LONGEST.message), paths: pathsOf(batch) } : undefined
  const shared = { dropped: 0, risk: Math.round(Math.min(risk ?? 0, 100)), proposal }
  const opinions = new Map(batch.map((excerpt): [Excerpt, Opinion] => [excerpt, { ...shared, claims: [] }]))
  const [first] = opinions.values()
  if (first) first.dropped = unreadable
  for (const reported of findings.toSorted((a, b) => worstFirst(a.severity, b.severity)).slice(0, MOST_FINDINGS)) {
    const place = ground(reported, batch)
    if (!place) {
      if (first) first.dropped++
      continue
    }
    const { claims } = opinions.get(place.excerpt) as Opinion
    const title = tidy(reported.title, LONGEST.title).replace(/\s+/g, ' ')
    // A weak model repeats itself.
    if (claims.some((claim) => claim.rows[0] === place.rows[0] && claim.title === title)) continue
    claims.push({ rows: place.rows, title, detail: tidy(reported.detail, LONGEST.detail), severity: reported.severity })
  }
  return opinions
}
