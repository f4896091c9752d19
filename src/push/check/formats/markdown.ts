import type { Scorecard } from '../../../records/push.ts'
import { escapeMarkdown, findingMarkdown } from '../../../review/markdown.ts'
import { reviewersOf, sizeOf } from '../../../review/wording.ts'
import { firstRows, plural } from '../../../text.ts'
import {
  commitsToShow,
  deltaSummary,
  othersLine,
  reviewLabel,
  STYLE_NAMES,
  sharedLabel,
  shortId,
  standing,
} from '../../wording.ts'
import type { CheckReport } from '../check.ts'

// Keeps the page within what a pull request comment or a job summary can hold.
const MOST_ROWS = 50
const LONGEST_CELL = 200
const RESULTS = { pass: '✔ pass', fail: '✖ fail', skip: 'does not apply' }

export function checkMarkdown({ reason, verdict, findings, review, scorecard }: CheckReport): string {
  const { refs, readiness, risk, checks, commits } = scorecard
  const facts = [
    ...refs.map((ref) => `${ref.name} → ${ref.onto}: ${standing(ref)}`),
    `Verdict: ${verdict} (${reviewersOf(review)}) on ${sizeOf(review)}`,
    `Risk: ${risk.score} of 100${risk.reasons.map(({ text }) => `; ${text}`).join('')}`,
  ]
  const unread = review.skipped.map(({ file, by, reason }) => bullet(`${file}, by the ${by}: ${reason}`))
  return [
    `## ccg check ${reason ? `failed: ${escapeMarkdown(reason)}` : 'passed'}`,
    facts.map(bullet).join('\n'),
    ...list(plural(findings.length, 'finding'), findings.map(findingMarkdown)),
    ...list('Not checked', unread),
    ...dependencyList(scorecard),
    `### Scorecard: ${readiness}`,
    table(
      ['Check', 'Result', 'Detail'],
      checks.map(({ name, result, detail }) => [name, RESULTS[result], detail]),
    ),
    ...(commits.length > 0 ? commitTable(commits) : []),
  ].join('\n\n')
}

function dependencyList({ dependencies }: Scorecard): string[] {
  const { changes = [], notChecked = [], audit } = dependencies ?? {}
  const rows = [
    ...(changes.length > 0 ? [deltaSummary(changes)] : []),
    ...[...notChecked.map(({ file, reason }) => `${file}: ${reason}`), ...(audit?.notChecked ?? [])].map(
      (reason) => `Not checked: ${reason}`,
    ),
    ...(audit?.vulnerabilities ?? []).map(
      ({ name, version, id, severity }) => `${name} ${version} has ${id} (${severity})`,
    ),
    ...changes
      .filter(({ direct }) => direct)
      .map(({ name, kind, from, to }) => `${name} ${kind}: ${[from, to].filter(Boolean).join(' → ')}`),
  ]
  return list('Dependencies', rows.map(bullet))
}

function commitTable(commits: Scorecard['commits']): string[] {
  const shown = commitsToShow(commits, MOST_ROWS)
  const rows = shown.map(({ id, subject, style, review, shared }) => [
    shortId(id),
    subject,
    STYLE_NAMES[style],
    [reviewLabel(review), ...shared.map(sharedLabel)].join('; '),
  ])
  return [table(['Commit', 'Subject', 'Style', 'Review'], rows), ...othersLine(commits, shown)]
}

const bullet = (text: string): string => `- ${escapeMarkdown(text)}`

function list(title: string, rows: string[]): string[] {
  return rows.length > 0 ? [`### ${title}`, firstRows(rows, MOST_ROWS, '- ').join('\n')] : []
}

const table = (head: string[], rows: string[][]): string =>
  [head, head.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.map((cell) => escapeMarkdown(cell.slice(0, LONGEST_CELL))).join(' | ')} |`)
    .join('\n')
