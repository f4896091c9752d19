import { deltaSummary, INCOMPLETE, lineTotal, needsALook, standing, tally } from '../../push/wording.ts'
import type { CheckResult, Readiness, RefStatus, Scorecard } from '../../records/push.ts'
import type { FileSummary, Risk, Skipped } from '../../records/review.ts'
import { bold, cyan, dim, green, red, yellow } from '../../terminal/colour.ts'
import { pad, stringWidth, truncate, wrap } from '../../terminal/layout.ts'
import { safe } from '../../terminal/safe.ts'
import { grouped, plural } from '../../text.ts'
import { auditSummary } from './audit.ts'
import { notCheckedLines, versionLines } from './dependencies.ts'
import { frame, frameWidth, spread } from './frame.ts'
import { commitLines } from './scorecard-commits.ts'

const MOST_LISTED = 5
const MOST_REASONS = 3
const LABEL_WIDTH = 'Lines  '.length
const WIDEST_BAR = 30
const MARKS: Record<CheckResult['result'], string> = { pass: green('✔'), fail: red('✖'), skip: dim('-') }
const READINESS_COLOURS = { READY: green, CAUTION: yellow, 'NOT RECOMMENDED': red }

export const readinessBadge = (readiness: Readiness): string => READINESS_COLOURS[readiness](bold(readiness))

export function scorecardView(title: string, card: Scorecard): string[] {
  const { refs, commits, files, risk, skipped, checks } = card
  const width = frameWidth()
  const changed = files.length > 0 || risk.score > 0
  const unread = ({ file, reason }: Skipped): string[] => wrap(safe(`${file}: ${reason}`), '', width)
  return frame([
    { title, lines: firstFew(refs, (ref) => refLines(ref, width)) },
    { title: plural(commits.length, 'commit'), lines: commitLines(commits, width) },
    { title: 'Changes', lines: changed ? [...fileLines(files, width), ...riskLines(risk, width)] : [] },
    { title: 'Dependencies', lines: dependencyLines(card, width) },
    { title: 'Sensitive files', lines: sensitiveLines(card, width) },
    { title: 'Not checked', lines: firstFew(skipped, unread) },
    { title: 'Checks', lines: checkLines(checks, width) },
    { title: '', lines: verdictLines(card, width) },
  ])
}

function firstFew<Item>(items: Item[], linesOf: (item: Item) => string[]): string[] {
  const more = items.length > MOST_LISTED ? [dim(`and ${items.length - MOST_LISTED} more`)] : []
  return [...items.slice(0, MOST_LISTED).flatMap(linesOf), ...more]
}

function refLines(ref: RefStatus, width: number): string[] {
  const status = (ref.behind > 0 || ref.state === 'unfetched' ? yellow : dim)(standing(ref))
  const [name, onto] = [bold(safe(ref.name)), `${dim('→')} ${cyan(truncate(safe(ref.onto), width - 2, 'middle'))}`]
  const route = `${name} ${onto}`
  return stringWidth(route) > width ? [name, onto, `  ${status}`] : spread(route, status, width)
}

const label = (text: string): string => pad(dim(text), LABEL_WIDTH)

// Half the line at most, which leaves room for the figures.
const barWidth = (width: number): number => Math.min(WIDEST_BAR, Math.floor((width - LABEL_WIDTH) / 2))

// Any share above nothing gets a cell, and any below everything leaves one.
function cells(part: number, whole: number, size: number): number {
  if (part === 0) return 0
  return part === whole ? size : Math.min(Math.max(Math.round((size * part) / whole), 1), size - 1)
}

function fileLines(files: FileSummary[], width: number): string[] {
  const [added, removed] = [lineTotal(files, 'added'), lineTotal(files, 'removed')]
  const size = barWidth(width)
  const filled = cells(added, added + removed, size)
  // Two glyphs, so that the bar reads without colour.
  const bar = added + removed > 0 ? green('█'.repeat(filled)) + red('▒'.repeat(size - filled)) : dim('░'.repeat(size))
  const figures = `${green(`+${grouped(added)}`)} ${red(`-${grouped(removed)}`)}`
  const categories = tally(files.map(({ category }) => category)).join(', ') || 'none'
  return [...wrap(`${bar} ${figures}`, label('Lines'), width), ...wrap(categories, label('Files'), width)]
}

function riskLines({ score, reasons }: Risk, width: number): string[] {
  const size = barWidth(width)
  const filled = cells(score, 100, size)
  const paint = score < 30 ? green : score <= 70 ? yellow : red
  const gauge = paint('█'.repeat(filled)) + dim('░'.repeat(size - filled))
  return [
    ...wrap(`${gauge} ${paint(`${score}/100`)}`, label('Risk'), width),
    ...reasons.slice(0, MOST_REASONS).flatMap(({ text }) => wrap(dim(safe(text)), label(''), width)),
  ]
}

function dependencyLines({ dependencies }: Scorecard, width: number): string[] {
  const { changes = [], notChecked = [], audit } = dependencies ?? {}
  const direct = changes.filter((change) => change.direct)
  const unread = [...notChecked.map(({ file, reason }) => `${file}: ${reason}`), ...(audit?.notChecked ?? [])]
  return [
    ...(changes.length > 0 ? wrap(deltaSummary(changes), '', width) : []),
    ...firstFew(direct, (change) => versionLines([change], width, direct.slice(0, MOST_LISTED))),
    ...(audit ? auditSummary(audit).flatMap((line) => wrap(line, '', width)) : []),
    ...firstFew(audit?.vulnerabilities ?? [], ({ name, version, id }) =>
      wrap(safe(`${name} ${version}  ${id}`), '  ', width),
    ),
    ...firstFew(unread, (reason) => notCheckedLines(reason, width)),
  ]
}

function sensitiveLines({ findings }: Scorecard, width: number): string[] {
  const paths = [...new Set(findings.filter(({ severity }) => severity !== 'low').map(({ file }) => file))]
  return firstFew(paths, (path) => [red(truncate(safe(path), width, 'start'))])
}

function checkLines(checks: CheckResult[], width: number): string[] {
  const nameWidth = Math.max(...checks.map(({ name }) => name.length)) + 2
  return checks.flatMap(({ name, result, detail }) => {
    const note = result === 'fail' ? safe(detail) : dim(safe(detail))
    if (width >= 2.5 * nameWidth) return wrap(note, `${MARKS[result]} ${pad(name, nameWidth)}`, width)
    return [...wrap(name, `${MARKS[result]} `, width), ...(result === 'pass' ? [] : wrap(note, '    ', width))]
  })
}

function verdictLines({ readiness, checks, commits, incomplete }: Scorecard, width: number): string[] {
  const failed = checks.filter(({ result }) => result === 'fail').length
  const clean = readiness === 'NOT RECOMMENDED' ? 'see the findings' : 'no check failed'
  // The ledger has no say in the readiness, but what went round the gate is not to be missed beside it.
  const flagged = tally(
    commits.flatMap(({ review }) => (needsALook(review) ? review.state.replace('reviewed', 'fix-required') : [])),
  )
  return [
    ...spread(
      readinessBadge(readiness),
      dim(failed > 0 ? `${failed} of ${checks.length} checks failed` : clean),
      width,
    ),
    ...(flagged.length > 0 ? wrap(yellow(`Without a passing review: ${flagged.join(', ')}`), '', width) : []),
    ...(incomplete ? wrap(yellow(INCOMPLETE), '', width) : []),
  ]
}
