// Which mode's reviewers have the last word on a change.
import type { Workspace } from '../../config/load.ts'
import { TIERS } from '../../providers/catalogue.ts'
import type { Mode, Review, Risk } from '../../records/review.ts'
import { modeFor } from '../mode.ts'
import type { Context } from './context.ts'
import { choosePanel, type Panel } from './panel.ts'
import { askReviewers, opinionsOf, type Reading, recallReadings } from './reviewers.ts'
import type { Session } from './session.ts'

export interface Round {
  mode: Mode
  panel: Panel
  readings: Reading[]
}

/** Has the change reviewed in the mode that its risk calls for, or in a stronger one where there is cause. */
export async function holdRounds(
  workspace: Workspace,
  session: Session,
  context: Context,
  byRules: Pick<Review, 'mode' | 'risk'>,
): Promise<Round & { risk: Risk }> {
  const { settings } = workspace
  const prepare = (mode: Mode): Round => {
    const panel = choosePanel(settings, mode)
    return { mode, panel, readings: recallReadings(workspace, context, panel.reviewers) }
  }
  const due = prepare(byRules.mode)
  const stronger = settings.get('CCG_MODE') === 'auto' ? TIERS.slice(TIERS.indexOf(due.mode) + 1).map(prepare) : []

  // A fix that lowers the risk, as adding a test does, must not hand the whole change to weaker models.
  const known = ({ readings }: Round): number => opinionsOf(readings).length / readings.length
  const begun = stronger.find((round) => known(round) > Math.max(known(due), context.excerpts.length / 2))
  begun?.panel.notes.push(`It stays in ${begun.mode} mode, whose models have reviewed most of it already.`)
  const first = begun ?? due
  await askReviewers(workspace, session, context, first.readings)
  if (!settings.get('CCG_RISK_LLM')) return { ...first, risk: byRules.risk }

  const risk = raise(byRules.risk, first.readings)
  if (TIERS.indexOf(modeFor(settings, risk)) <= TIERS.indexOf(first.mode)) return { ...first, risk }
  const second = prepare(modeFor(settings, risk))
  await askReviewers(workspace, session, context, second.readings)
  // A whole review by the cheaper models is worth more than part of one.
  return { ...(second.readings.some(({ missed }) => missed.size > 0) ? first : second), risk }
}

function raise(risk: Risk, readings: Reading[]): Risk {
  const score = opinionsOf(readings).reduce((highest, opinion) => Math.max(highest, opinion.risk), risk.score)
  if (score === risk.score) return risk
  return { score, reasons: [...risk.reasons, { points: score - risk.score, text: 'a model rates it higher' }] }
}
