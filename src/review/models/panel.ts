import type { Settings } from '../../config/load.ts'
import { chosenProviders, type ProviderName, synthesisChoice } from '../../providers/choice.ts'
import { type Model, modelName, modelsOf } from '../../providers/models.ts'
import { PROVIDERS } from '../../providers/table.ts'
import type { Mode } from '../../records/review.ts'

export interface Panel {
  /** One or two. */
  reviewers: Model[]
  /** Who may rule on a claim by these authors, the preferred one first. */
  synthesisersFor(authors: { model: Model }[]): Model[]
  notes: string[]
}

const SYNTHESIS_ORDER: ProviderName[] = ['codex', 'openai', 'bailian', 'gemini']

/** Who reviews and who rules, out of the providers that the user chose. */
export function choosePanel(settings: Settings, mode: Mode): Panel {
  const offers = chosenProviders(settings).map((choice) => modelsOf(settings, choice, mode))
  // Each provider's own first pick comes before any gateway's second family.
  const offered = [...offers.flatMap((models) => models.slice(0, 1)), ...offers.flatMap((models) => models.slice(1))]
  const keepClaude = mode !== 'quality' && !offered.every(isClaude)
  const eligible = keepClaude ? offered.filter((model) => !isClaude(model)) : offered
  const [first, ...others] = eligible as [Model, ...Model[]]
  const relative = others.find((model) => modelName(model) !== modelName(first))
  const second =
    others.find(({ family }) => family !== first.family) ??
    (settings.get('CCG_ALLOW_SAME_VENDOR') ? relative : undefined)

  const choice = synthesisChoice(settings)
  const named = choice ? modelsOf(settings, choice, mode).slice(0, 1) : []
  const fallbacks = offered.toSorted((a, b) => synthesisRank(a) - synthesisRank(b))
  const synthesisersFor: Panel['synthesisersFor'] = (authors) => [
    ...named,
    ...fallbacks.filter((model) => !named.map(modelName).includes(modelName(model)) && mayRule(model, authors)),
  ]

  const notes = [
    keepClaude &&
      offered.some(isClaude) &&
      'Claude is kept for synthesis, so that it does not rule on its own findings. It reviews in quality mode.',
    (second?.family ?? first.family) === first.family &&
      'Only one model family reviews, so nothing covers its blind spots.',
    relative && !second && `${modelName(relative)} is of the same family; CCG_ALLOW_SAME_VENDOR lets it review too.`,
    synthesisersFor([{ model: first }]).length === 0 &&
      'A self-hosted model cannot confirm its own findings, so they call for discussion at most. To trust it, name it in CCG_SYNTH_PROVIDER.',
  ]
  return {
    reviewers: second ? [first, second] : [first],
    synthesisersFor,
    notes: notes.filter((note) => typeof note === 'string'),
  }
}

const isClaude = ({ family }: Model): boolean => family === 'claude'

function synthesisRank(model: Model): number {
  const place = SYNTHESIS_ORDER.indexOf(model.provider)
  return isClaude(model) ? -1 : place < 0 ? SYNTHESIS_ORDER.length : place
}

// Nothing is known of a self-hosted model's strength, and a weak one agrees with whatever it said before.
const mayRule = (model: Model, authors: { model: Model }[]): boolean =>
  !PROVIDERS[model.provider].selfHosted || !authors.some((author) => modelName(author.model) === modelName(model))
