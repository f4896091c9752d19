import { stripVTControlCharacters } from 'node:util'
import pLimit, { type LimitFunction } from 'p-limit'
import type { Workspace } from '../../config/load.ts'
import { callModel, type Question } from '../../providers/call.ts'
import { type Model, modelName } from '../../providers/models.ts'
import { scrub } from '../../providers/scrub.ts'
import { fillTemplate } from '../../providers/template.ts'
import { untrustedMarkers } from '../../providers/untrusted.ts'
import type { FailureKind } from '../../records/model-call.ts'
import { safeLines } from '../../terminal/safe.ts'
import { abridge, digest } from '../../text.ts'
import type { Section } from './context.ts'
import { openAllowance, type Stage } from './limits.ts'

/** What one model is doing, for live display. */
export interface Activity {
  stage: Stage
  model: string
  asked: number
  answered: number
  failed: number
}

export type Progress = (activity: Activity) => void

/** A kind of question: its instructions and the shape of its answer. */
export interface Task extends Pick<Question, 'schema' | 'validate' | 'mend'> {
  stage: Stage
  template: string
}

type Outcome<Reply> = { reply: Reply } | { failure: FailureKind | 'limit'; reason: string }

/** The model calls of one review: one deadline, one allowance, one bill. */
export interface Session {
  ask<Reply>(task: Task, model: Model, sections: Section[]): Promise<Outcome<Reply>>
  /** A model's words, fit to store and print. */
  tidy(text: string, longest: number): string
  /** Whether a call to this model has failed in a way that the next would too. */
  isDown(model: Model): boolean
  warnings: Set<string>
  bill: { calls: number; cost?: number }
}

const CALLS_AT_ONCE = 6
const LASTING: FailureKind[] = ['setup', 'budget', 'auth', 'quota', 'unreachable', 'unavailable', 'timeout']

/** The name of a task's cache. It changes when the instructions or the schema do. */
export const taskKey = ({ template, schema }: Task): string => digest([fillTemplate(template), schema])

export function openSession(workspace: Workspace, signal: AbortSignal, progress?: Progress): Session {
  const book = openAllowance(workspace.settings)
  const lanes = new Map<string, { activity: Activity; limit: LimitFunction }>()
  const down = new Map<string, Outcome<never>>()
  const warnings = new Set<string>()
  const bill: Session['bill'] = { calls: 0, cost: 0 }

  async function call<Reply>(question: Question): Promise<Outcome<Reply>> {
    const answer = await callModel<Reply>(workspace, question)
    if (answer.ok || (answer.failure !== 'setup' && answer.failure !== 'budget')) bill.calls++
    bill.cost = bill.cost === undefined || answer.cost === undefined ? undefined : bill.cost + answer.cost
    if (answer.warning) warnings.add(answer.warning)
    if (!answer.ok && LASTING.includes(answer.failure)) down.set(modelName(question.model), answer)
    return answer
  }

  async function ask<Reply>(task: Task, model: Model, sections: Section[]): Promise<Outcome<Reply>> {
    const { stage, template, schema, validate, mend } = task
    const { notice, wrap } = untrustedMarkers()
    const system = fillTemplate(template, { notice })
    const user = sections.flatMap(([label, text]) => (text ? [wrap(label, text)] : [])).join('\n\n')
    const setting = book(stage, model, Buffer.byteLength(system + user))
    if (setting) return { failure: 'limit', reason: `past the limit for one review (${setting})` }

    const name = modelName(model)
    const lane = lanes.get(stage + name) ?? {
      activity: { stage, model: name, asked: 0, answered: 0, failed: 0 },
      limit: pLimit(CALLS_AT_ONCE),
    }
    lanes.set(stage + name, lane)
    const count = (what: 'asked' | 'answered' | 'failed'): void => {
      lane.activity[what]++
      progress?.({ ...lane.activity })
    }
    count('asked')
    const question = { model, stage, system, user, schema, validate, mend, signal }
    const outcome = await lane.limit(() => down.get(name) ?? call<Reply>(question))
    count('reply' in outcome ? 'answered' : 'failed')
    return outcome
  }

  return {
    ask,
    tidy(text, longest) {
      const clean = safeLines(scrub(workspace.settings, stripVTControlCharacters(text))).trim()
      return abridge(clean, longest)
    },
    isDown: (model) => down.has(modelName(model)),
    warnings,
    bill,
  }
}
