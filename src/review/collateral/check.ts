import { mayHoldFinding } from '../../codemap/sast/prefilter.ts'
import type { Workspace } from '../../config/load.ts'
import { messageOf } from '../../errors.ts'
import { isTestPath } from '../../file-kinds.ts'
import type { FileDiff } from '../../git/diff.ts'
import type { Change } from '../../git/objects.ts'
import { type Finding, isGrave } from '../../records/finding.ts'
import type { Skipped } from '../../records/review.ts'
import { withinTime } from '../../text.ts'
import { OUT_OF_TIME, startBudget } from './budget.ts'
import { addedLines, type Edit, LIMIT_MB, readEdits, sourceFiles } from './edits.ts'
import { unlessAllowed } from './finding.ts'
import { namesAtRisk } from './lexical/outline.ts'
import { mayBeBroken } from './syntax/screen.ts'

export interface Collateral {
  findings: Finding[]
  skipped: Skipped[]
}

const MAP_CHECKS = ['broken-import', 'stale-call'] as const

/** What a change does to the code beyond its own lines. Each check first decides cheaply whether to load a parser. */
export async function checkCollateral(workspace: Workspace, change: Change, files: FileDiff[]): Promise<Collateral> {
  const { repo, settings } = workspace
  const isOn = (name: string): boolean => !settings.get('CCG_RULES_OFF').includes(name)
  const checks = MAP_CHECKS.filter(isOn)
  const due = checks.length > 0 || isOn('syntax') || isOn('sast') ? sourceFiles(files) : []
  const budget = startBudget(settings)
  const findings: Finding[] = []
  const skipped: Skipped[] = []
  const skip = ({ path }: FileDiff, reason: string): unknown => skipped.push({ file: path, by: 'rules', reason })
  const suspects: FileDiff[] = []

  async function examine(edit: Edit): Promise<void> {
    const errors = isOn('syntax') ? await syntaxFindings(edit, repo.env) : []
    findings.push(...errors)
    // What a file that does not parse defines or calls is anyone's guess.
    if (errors.some(({ severity }) => isGrave(severity))) return
    if (isOn('sast')) findings.push(...(await sastFindings(edit, skip)))
    if (checks.length > 0 && screen(edit, namesAtRisk).length > 0) suspects.push(edit.file)
  }

  async function examineUsers(): Promise<string | undefined> {
    const { findBreakage } = await import('./breakage/find.ts')
    const broken = await findBreakage(workspace, { ...change, files, suspects, checks, deadline: budget.deadline })
    findings.push(...broken.findings)
    return broken.complete ? undefined : OUT_OF_TIME
  }

  // A parser that gives up, as on very deep nesting, must not stop the commit.
  let done = 0
  for await (const edit of readEdits(repo, due)) {
    if (!budget.allows(done)) break
    const cause = edit ? await examine(edit).catch(causeOf) : `over ${LIMIT_MB} MB or not source text`
    if (cause) skip(due[done] as FileDiff, `${cause}, so its code was not checked`)
    done++
  }
  for (const file of due.slice(done)) skip(file, `${OUT_OF_TIME}, so its code was not checked`)
  const cause = suspects.length > 0 && (await examineUsers().catch(causeOf))
  for (const file of cause ? suspects : []) skip(file, `${cause}, so the code that uses it was not checked`)
  return { findings, skipped }
}

async function syntaxFindings(edit: Edit, env: NodeJS.ProcessEnv): Promise<Finding[]> {
  if (!edit.text || edit.text === edit.before || !screen(edit, mayBeBroken)) return []
  const fault = await (await import('./syntax/judge.ts')).newSyntaxError(edit, env)
  return fault ? unlessAllowed('syntax', edit.file.path, edit.text, fault) : []
}

// They are judgements and not facts, so they ask for a look and never block.
async function sastFindings(edit: Edit, skip: (file: FileDiff, reason: string) => unknown): Promise<Finding[]> {
  const { file, before, text } = edit
  // In a test they are low, which changes no verdict and is not worth a parse.
  if (file.added === 0 || isTestPath(file.path)) return []
  if (!screen(edit, () => mayHoldFinding(file.path, addedLines(edit), text))) return []
  const { newFindings } = await import('../../codemap/sast/scan-file.ts')
  const found = await newFindings(
    { path: file.path, before, after: text },
    { skip: (_, reason) => skip(file, `${reason}, so the security rules did not read it whole`) },
  )
  return found.map((finding) => (isGrave(finding.severity) ? { ...finding, severity: 'medium' } : finding))
}

const screen = <Result>(edit: Edit, check: (edit: Edit) => Result): Result =>
  withinTime(edit.before + edit.text, () => check(edit))

const causeOf = (error: unknown): string => (error instanceof RangeError ? 'nested too deeply' : messageOf(error))
