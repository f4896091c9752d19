import type { Settings, Workspace } from '../../config/load.ts'
import { callModel, type Question, startDeadline } from '../../providers/call.ts'
import { familyOf } from '../../providers/catalogue.ts'
import { chosenProviders } from '../../providers/choice.ts'
import { type Model, modelName, modelsOf } from '../../providers/models.ts'
import { AGENTS } from '../agents.ts'
import type { HookCall } from '../hook/event.ts'
import { briefFor, type Evidence } from './brief.ts'
import { schema } from './verdict.schema.ts'
import { validate } from './verdict.validate.js'

export interface Verdict {
  verdict: 'done' | 'question' | 'unfinished'
  feedback: string
}

export type Judgement = (Verdict & { judge: string }) | { verdict: 'none'; feedback: string; judge?: undefined }

interface Judge {
  name: string
  ask(
    question: Omit<Question, 'model' | 'signal'>,
  ): Promise<{ ok: true; reply: Verdict } | { ok: false; reason: string }>
}

const MOST_ASKED = 2

/** A model's verdict on the request. When the first judge gives none, the next is asked. */
export async function judgeWork(workspace: Workspace, call: HookCall, evidence: Evidence): Promise<Judgement> {
  const { settings } = workspace
  if (settings.get('CCG_GATE_OFFLINE')) return { verdict: 'none', feedback: 'CCG_GATE_OFFLINE is on' }
  const forks = settings.get('CCG_SUPERVISOR_FORK') && call.event.agent === 'claude'
  const judges = forks
    ? [forkJudge(workspace, call.session.id)]
    : modelsFor(settings, familyIn(call)).map((model) => modelJudge(workspace, model))
  if (judges.length === 0) return { verdict: 'none', feedback: 'no model is chosen' }

  const question = { ...(await briefFor(workspace, evidence)), stage: 'supervisor', schema, validate }
  const failures: string[] = []
  for (const { name, ask } of judges) {
    const answer = await ask(question)
    if (answer.ok) return { verdict: answer.reply.verdict, feedback: answer.reply.feedback, judge: name }
    failures.push(`${name}: ${answer.reason}`)
  }
  return { verdict: 'none', feedback: failures.join('; ') }
}

const modelJudge = (workspace: Workspace, model: Model): Judge => ({
  name: modelName(model),
  ask: (question) => callModel(workspace, { ...question, model, signal: startDeadline(workspace.settings) }),
})

const forkJudge = (workspace: Workspace, session: string): Judge => ({
  name: 'a fork of the session',
  ask: async (question) => (await import('../../providers/clients/fork.ts')).askFork(workspace, session, question),
})

// Another family first: the agent's own shares its blind spots.
function modelsFor(settings: Settings, family: string): Model[] {
  const mode = settings.get('CCG_MODE')
  const models = chosenProviders(settings).flatMap((choice) =>
    modelsOf(settings, choice, mode === 'auto' ? 'balanced' : mode),
  )
  return models.toSorted((a, b) => Number(a.family === family) - Number(b.family === family)).slice(0, MOST_ASKED)
}

// Under a profile, Claude Code runs another vendor's model.
function familyIn({ event, repo }: HookCall): string {
  const routed = event.agent === 'claude' ? repo.env.ANTHROPIC_MODEL : undefined
  return familyOf(event.model ?? routed ?? '') ?? AGENTS[event.agent].family
}
