import { randomUUID } from 'node:crypto'
import type { CheckReport } from '../../push/check/check.ts'
import { annotation } from '../../push/check/formats/annotations.ts'
import { codeQuality } from '../../push/check/formats/code-quality.ts'
import { checkMarkdown } from '../../push/check/formats/markdown.ts'
import { sarifLog } from '../../push/check/formats/sarif.ts'
import { bold, green, red } from '../../terminal/colour.ts'
import { wrap } from '../../terminal/layout.ts'
import { asJson } from '../../terminal/print.ts'
import { firstFindings } from './push.ts'
import { summaryLine } from './review-line.ts'
import { scorecardView } from './scorecard.ts'

/** Each way of writing a check's report. */
export const CHECK_FORMATS = new Map<string, (report: CheckReport) => string>([
  ['text', checkText],
  ['json', asJson],
  ['markdown', checkMarkdown],
  ['sarif', ({ findings, review, scorecard }) => asJson(sarifLog(findings, [...review.skipped, ...scorecard.skipped]))],
  ['github', forGitHub],
  ['gitlab', ({ findings }) => asJson(codeQuality(findings))],
])

function checkText({ reason, verdict, findings, review, scorecard }: CheckReport): string {
  return [
    ...scorecardView('ccg check', scorecard),
    ...firstFindings(findings, 'ccg check --json'),
    ...wrap(summaryLine({ review: { ...review, verdict, risk: scorecard.risk }, reused: false })),
    ...wrap(reason ? `${red(bold('Check failed:'))} ${reason}.` : green(bold('Check passed.'))),
  ].join('\n')
}

// The runner obeys commands anywhere in the log, and the text quotes commit subjects and file names.
function forGitHub(report: CheckReport): string {
  const token = randomUUID()
  return [`::stop-commands::${token}`, checkText(report), `::${token}::`, ...report.findings.map(annotation)].join('\n')
}
