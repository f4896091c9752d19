import type { Workspace } from '../../config/load.ts'
import { openCache } from '../../providers/cache.ts'
import { type Model, modelName } from '../../providers/models.ts'
import { type Position, type Severity, worstFirst } from '../../records/finding.ts'
import { anchorOf } from './consensus.ts'
import type { Context } from './context.ts'
import { promptRoom } from './limits.ts'
import type { Issue } from './match.ts'
import { mendRulings } from './mend.ts'
import type { Panel } from './panel.ts'
import { fill, packBatches } from './related.ts'
import { schema } from './rulings.schema.ts'
import { validate } from './rulings.validate.js'
import { type Session, type Task, taskKey } from './session.ts'

interface Reply {
  rulings: { claim: number; reason: string; real: boolean; severity?: Severity | null }[]
}

const TASK: Task = { stage: 'synthesis', template: 'review-synthesis', schema, validate, mend: mendRulings }
const LONGEST_REASON = 800
const CLAIMS_PER_CALL = 12

/** Has each issue ruled on by the first of its synthesisers that answers. One that none answers has no ruling. */
export async function askSynthesisers(
  workspace: Workspace,
  session: Session,
  context: Context,
  panel: Panel,
  issues: Issue[],
): Promise<Map<Issue, Position>> {
  const cache = openCache<Position>(workspace, taskKey(TASK))
  const room = promptRoom(workspace.settings).code
  const rulings = new Map<Issue, Position>()
  const keyOf = (model: Model, issue: Issue): string[] => [
    ...context.keyOf(model, issue.excerpt),
    context.surroundings(issue.excerpt),
    describe(issue),
  ]

  async function rule(model: Model, claims: Issue[]): Promise<void> {
    const excerpts = [...new Set(claims.map(({ excerpt }) => excerpt))]
    const evidence = context.evidence(fill(excerpts, excerpts.flatMap(context.relatives), room))
    const listed = claims.map((issue, index) => `Claim ${index + 1}: ${describe(issue)}`).join('\n\n')
    const outcome = await session.ask<Reply>(TASK, model, [...evidence, ['claims', listed]])
    const fail = (reason: string): unknown => session.warnings.add(`${modelName(model)} did not verify: ${reason}`)
    if ('reason' in outcome) return void fail(outcome.reason)
    for (const [index, issue] of claims.entries()) {
      const ruled = outcome.reply.rulings.find(({ claim }) => claim === index + 1)
      if (!ruled) {
        fail('its reply left a finding out')
        continue
      }
      const [claimed] = issue.voices.map(({ severity }) => severity).sort(worstFirst)
      const severity = ruled.real ? (ruled.severity ?? claimed) : undefined
      const text = session.tidy(ruled.reason, LONGEST_REASON)
      const ruling: Position = { model: modelName(model), role: 'synthesiser', severity, text }
      rulings.set(issue, ruling)
      cache.set(keyOf(model, issue), ruling)
    }
  }

  const untried = new Map(issues.map((issue) => [issue, panel.synthesisersFor(issue.voices)]))
  for (const [issue, models] of untried) {
    const known = models.map((model) => cache.get(keyOf(model, issue))).find(Boolean)
    if (known) rulings.set(issue, known)
  }
  for (;;) {
    const dockets = new Map<Model, Issue[]>()
    for (const [issue, models] of untried) {
      const [model, ...rest] = rulings.has(issue) ? [] : models.filter((each) => !session.isDown(each))
      untried.set(issue, rest)
      if (model) dockets.set(model, [...(dockets.get(model) ?? []), issue])
    }
    if (dockets.size === 0) return rulings
    await Promise.all(
      [...dockets].flatMap(([model, docket]) => sittings(docket, context, room).map((claims) => rule(model, claims))),
    )
  }
}

/** Issues in groups that each fit one prompt. */
function sittings(issues: Issue[], context: Context, room: number): Issue[][] {
  const excerpts = [...new Set(issues.map(({ excerpt }) => excerpt))]
  return packBatches(excerpts, context.relatives, room).flatMap((batch) => {
    const claims = issues.filter(({ excerpt }) => batch.includes(excerpt))
    const count = Math.ceil(claims.length / CLAIMS_PER_CALL)
    return Array.from({ length: count }, (_, at) => claims.slice(at * CLAIMS_PER_CALL, (at + 1) * CLAIMS_PER_CALL))
  })
}

// No author is named: a model favours its own work.
function describe(issue: Issue): string {
  const { line, text } = anchorOf(issue)
  const opinions = issue.voices.map(
    ({ severity, title, detail }) => `A reviewer says (${severity}): ${title}. ${detail}`,
  )
  return [`${issue.excerpt.path}, line ${line}: ${text.trim()}`, ...opinions].join('\n')
}
