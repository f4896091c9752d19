import type { Workspace } from '../../config/load.ts'
import type { FileDiff } from '../../git/diff.ts'
import type { Change } from '../../git/objects.ts'
import type { Finding } from '../../records/finding.ts'
import type { Skipped } from '../../records/review.ts'
import { OUT_OF_TIME, startBudget } from './budget.ts'
import { type Edit, LIMIT_MB, readEdits, sourceFiles } from './edits.ts'
import { unlessAllowed } from './finding.ts'
import { mayBeBroken } from './syntax/screen.ts'

export interface Collateral {
  findings: Finding[]
  skipped: Skipped[]
}

/** What a change does to the code beyond its own lines. Each check first decides cheaply whether to load a parser. */
export async function checkCollateral(workspace: Workspace, _change: Change, files: FileDiff[]): Promise<Collateral> {
  const { repo, settings } = workspace
  const isOn = (name: string): boolean => !settings.get('CCG_RULES_OFF').includes(name)
  const budget = startBudget(settings)
  const result: Collateral = { findings: [], skipped: [] }
  const skip = ({ path }: FileDiff, reason: string): unknown => result.skipped.push({ file: path, by: 'rules', reason })
  const due = sourceFiles(files)
  let done = 0
  for await (const edit of readEdits(repo, due)) {
    if (!budget.allows(done)) break
    const file = due[done++] as FileDiff
    if (!edit) skip(file, `over ${LIMIT_MB} MB or not source text, so its code was not checked`)
    else if (isOn('syntax')) result.findings.push(...(await syntaxFindings(edit, repo.env)))
  }
  for (const file of due.slice(done)) skip(file, `${OUT_OF_TIME}, so its code was not checked`)
  return result
}

async function syntaxFindings(edit: Edit, env: NodeJS.ProcessEnv): Promise<Finding[]> {
  if (edit.text === edit.before || !mayBeBroken(edit)) return []
  const fault = await (await import('./syntax/judge.ts')).newSyntaxError(edit, env)
  return fault ? unlessAllowed('syntax', edit.file.path, edit.text, fault) : []
}
