// The gates that rest on findings. Each blames only what the task's change adds.
import { diffSymbols } from '../../../codemap/changes/symbols.ts'
import type { Definition } from '../../../codemap/facts.ts'
import { MOST_COMPLEXITY, MOST_NESTING } from '../../../codemap/insights/lints.ts'
import { uniqueBy } from '../../../collections.ts'
import { resolveCommit } from '../../../git/objects.ts'
import type { Finding } from '../../../records/finding.ts'
import type { Skipped } from '../../../records/review.ts'
import { categorise } from '../../../review/categories.ts'
import { reviewChange, usesModels } from '../../../review/review.ts'
import { scanCode } from '../../../review/scan-code.ts'
import { verdictFor } from '../../../review/verdict.ts'
import { reviewersOf } from '../../../review/wording.ts'
import { plural } from '../../../text.ts'
import { findingLine, type Gate, notChecked, type Ruling } from './gate.ts'

const SECURITY = /^(sast:|rule:(secret|sensitive-file|bidi|policy)$)/
const LIMITS = { complexity: MOST_COMPLEXITY, nesting: MOST_NESTING }

export const security: Gate = async ({ workspace, task, rules }) => {
  const { repo } = workspace
  const base = task.head && resolveCommit(repo, task.head)
  // The rules look for unsafe code only while a commit can wait; this scan has no such limit.
  const scan = await scanCode(workspace, { scope: base ? { base } : { worktree: true } })
  const review = await rules()
  const changed = new Set(review.files.map(({ path }) => path))
  const findings = [...review.findings.filter(isSecurity), ...scan.findings.filter(({ file }) => changed.has(file))]
  const unique = uniqueBy(findings, ({ id }) => id)
  const skipped = [...review.skipped, ...scan.skipped.filter(({ file }) => changed.has(file))]
  return rule(`secrets and unsafe code in ${plural(changed.size, 'file')}`, unique, skipped)
}

export const quality: Gate = async ({ change, rules }) => {
  const { findings, files } = await rules()
  const tangled = (await diffSymbols(change.repo, change))
    .filter(({ path }) => categorise(path) === 'code')
    .flatMap(({ symbols }) => symbols.flatMap(({ before, after }) => (after ? excesses(after, before) : [])))
  const ruling = rule(
    `rules and complexity in ${plural(files.length, 'file')}`,
    findings.filter((finding) => !isSecurity(finding)),
  )
  return tangled.length > 0 ? { ...ruling, state: 'failed', details: [...tangled, ...ruling.details] } : ruling
}

export const crossReview: Gate = async ({ workspace, change }) => {
  if (!usesModels(workspace.settings)) return notChecked('no model is chosen, so only the built-in rules ran')
  const { review } = await reviewChange(workspace, change)
  const ruling = rule(reviewersOf(review), review.findings, review.skipped)
  const unread = review.reviewers.length === 1 || (review.models?.unanswered ?? 0) > 0
  return {
    state: ruling.state === 'passed' && unread ? 'not-checked' : ruling.state,
    summary: `${ruling.summary}, review ${review.id}`,
    details: [...ruling.details, ...(review.models?.warnings ?? [])],
  }
}

const isSecurity = ({ source }: Finding): boolean => SECURITY.test(source)

const rule = (summary: string, findings: Finding[], skipped: Skipped[] = []): Ruling => ({
  state: findings.some((finding) => verdictFor(finding) === 'fix-required') ? 'failed' : 'passed',
  summary,
  details: [...findings.map(findingLine), ...skipped.map(({ file, reason }) => `${file} was not checked: ${reason}`)],
})

// A function that was over a limit already is not this change's doing.
const excesses = (after: Definition, before?: Definition): string[] =>
  (['complexity', 'nesting'] as const)
    .filter((measure) => after[measure] > LIMITS[measure] && (before?.[measure] ?? 0) <= LIMITS[measure])
    .map(
      (measure) =>
        `${after.path}:${after.line} ${after.qualifiedName} has a ${measure} of ${after[measure]}, over ${LIMITS[measure]}. Split it.`,
    )
