// Two outside models look at the task side by side. They get text and give text, so they can write nothing.
import type { Workspace } from '../../config/load.ts'
import { CcgError } from '../../errors.ts'
import { callModel, startDeadline } from '../../providers/call.ts'
import { type Model, modelName } from '../../providers/models.ts'
import { scrub } from '../../providers/scrub.ts'
import { fillTemplate } from '../../providers/template.ts'
import { untrustedMarkers } from '../../providers/untrusted.ts'
import { escapeMarkdown } from '../../review/markdown.ts'
import { choosePanel } from '../../review/models/panel.ts'
import { usesModels } from '../../review/review.ts'
import { schema } from './analysis.schema.ts'
import { validate } from './analysis.validate.js'
import { dossierFor } from './dossier.ts'
import { requireState, type State } from './state.ts'
import { hasFolder, update, writeInFolder } from './store.ts'

const ROLES = ['backend', 'frontend'] as const

interface Reply {
  assessment: string
  options?: string[]
  recommendation: string
  risks?: string[]
  questions?: string[]
}

export interface Opinion {
  role: (typeof ROLES)[number]
  model: string
  /** Titled paragraphs, redacted. None when the model failed. */
  parts: [title: string, text: string][]
  failure?: string
}

export interface Analysis {
  state: State
  opinions: Opinion[]
  /** The files that were left out, each with the reason. */
  skipped: string[]
}

/** Asks for both roles, and records who answered. Without a model the task goes on, and its report says so. */
export async function analyzeTask(workspace: Workspace, paths: string[]): Promise<Analysis> {
  const { repo, settings } = workspace
  const state = requireState(repo)
  const conclude = (analysis: string): State =>
    update(repo, ({ task }) => {
      if (task.id !== state.task.id) throw new CcgError('failed', `The task ${state.task.id} was set aside meanwhile.`)
      return { ...task, analysis }
    })
  if (!usesModels(settings)) {
    const why = settings.get('CCG_GATE_OFFLINE') ? 'CCG_GATE_OFFLINE is on' : 'no model is chosen (CCG_PROVIDERS)'
    return { state: conclude(`none, because ${why}`), opinions: [], skipped: [] }
  }

  const mode = settings.get('CCG_MODE')
  const { reviewers } = choosePanel(settings, mode === 'auto' ? 'balanced' : mode)
  const { notice, wrap } = untrustedMarkers()
  const { sections, skipped } = await dossierFor(workspace, state, paths)
  const user = sections.map(([label, text]) => wrap(label, text)).join('\n\n')
  const signal = startDeadline(settings)
  const ask = async (role: Opinion['role'], model: Model): Promise<Opinion> => {
    const values = { role: fillTemplate(`task-${role}`), type: state.task.classification.type, notice }
    const question = { model, stage: 'task', system: fillTemplate('task-analysis', values), user, schema, validate }
    const answer = await callModel<Reply>(workspace, { ...question, signal })
    const parts = answer.ok ? partsOf(answer.reply, (text) => scrub(settings, text)) : []
    return { role, model: modelName(model), parts, ...(!answer.ok && { failure: answer.reason }) }
  }
  const opinions = await Promise.all(ROLES.map((role, at) => ask(role, reviewers[at % reviewers.length] as Model)))

  const answered = opinions.some(({ failure }) => !failure)
  if (answered && hasFolder(state.task)) writeInFolder(repo, state.task, 'analysis.md', asMarkdown(opinions))
  const who = opinions.map(({ role, model, failure }) => `${role} by ${model}${failure ? ` failed (${failure})` : ''}`)
  return { state: conclude(who.join('; ')), opinions, skipped }
}

function partsOf(reply: Reply, mask: (text: string) => string): Opinion['parts'] {
  const { assessment, options = [], recommendation, risks = [], questions = [] } = reply
  const titled = { Assessment: [assessment], Option: options, Advice: [recommendation], Risk: risks, Ask: questions }
  return Object.entries(titled).flatMap(([title, texts]) => texts.map((text): [string, string] => [title, mask(text)]))
}

const asMarkdown = (opinions: Opinion[]): string =>
  opinions
    .flatMap(({ role, model, parts, failure }) => [
      `## ${role}: ${escapeMarkdown(model)}`,
      ...(failure ? [`No answer: ${escapeMarkdown(failure)}`] : []),
      ...parts.map(([title, text]) => `**${title}.** ${text.split(/\r?\n/).map(escapeMarkdown).join('\n')}`),
    ])
    .join('\n\n')
    .concat('\n')
