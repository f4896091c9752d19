// How the models stand on a finding is worked out here, in code. No model is asked for a verdict.
import { modelName } from '../../providers/models.ts'
import { type Consensus, type Finding, isGrave, type Position, worstFirst } from '../../records/finding.ts'
import type { Review } from '../../records/review.ts'
import type { Row } from './excerpt.ts'
import type { Issue, Voice } from './match.ts'

const LONGEST_QUOTE = 200

/** Whether both reviewers raised it, and agree on whether it should block. */
export const isAgreed = ({ voices: [first, second] }: Issue): boolean =>
  second !== undefined && isGrave(first.severity) === isGrave(second.severity)

export const anchorOf = ({ excerpt, voices }: Issue): Row => excerpt.rows[voices[0].rows[0] ?? 0] as Row

/** An issue as a finding, given the synthesiser's ruling if there is one. */
export function findingOf(issue: Issue, id: string, ruling?: Position): Finding {
  const { excerpt, voices, silent } = issue
  const lead = voices.toSorted((a, b) => worstFirst(a.severity, b.severity))[0] as Voice
  const { standing, severity } = weigh(issue, lead, ruling)
  const { line, text } = anchorOf(issue)
  const positions: Position[] = [
    ...voices.map(({ model, severity, title, detail }) => ({
      model: modelName(model),
      role: 'reviewer' as const,
      severity,
      text: `${title.replace(/\.$/, '')}. ${detail}`,
    })),
    ...silent.map((model) => ({ model: modelName(model), role: 'reviewer' as const, text: 'Did not raise it.' })),
    ...(ruling ? [ruling] : []),
  ]
  return {
    id,
    file: excerpt.path,
    line: Math.max(Math.min(line, excerpt.lines.length), 1),
    severity,
    source: `model:${modelName(lead.model)}`,
    title: lead.title,
    detail: lead.detail,
    consensus: { kind: kindOf(issue, standing), standing, positions, quote: text.trim().slice(0, LONGEST_QUOTE) },
  }
}

/** How the reviewers stand on the whole change. */
export function classify(reviewers: number, findings: Finding[]): Review['classification'] {
  if (reviewers < 2) return reviewers === 0 ? 'RULES-ONLY' : 'SINGLE-MODEL'
  const kinds = new Set(findings.map(({ consensus }) => consensus?.kind))
  return (['DIVERGENCE', 'BLINDSPOT'] as const).find((kind) => kinds.has(kind)) ?? 'AGREEMENT'
}

// It takes two voices to block, and the synthesiser can dispute a finding but never remove it.
function weigh(issue: Issue, lead: Voice, ruling?: Position): Pick<Consensus, 'standing'> & Pick<Finding, 'severity'> {
  const { severity } = lead
  if (isAgreed(issue)) return { standing: 'confirmed', severity }
  if (!ruling) return { standing: issue.voices.length > 1 ? 'disputed' : 'unverified', severity }
  if (!ruling.severity || (isGrave(severity) && !isGrave(ruling.severity))) return { standing: 'disputed', severity }
  return { standing: 'confirmed', severity }
}

function kindOf(issue: Issue, standing: Consensus['standing']): Consensus['kind'] {
  if (isAgreed(issue)) return 'AGREEMENT'
  if (standing === 'disputed' || issue.voices.length > 1) return 'DIVERGENCE'
  return issue.silent.length > 0 ? 'BLINDSPOT' : 'SINGLE-MODEL'
}
