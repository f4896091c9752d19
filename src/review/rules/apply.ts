import type { Workspace } from '../../config/load.ts'
import { type FileDiff, readDiff } from '../../git/diff.ts'
import type { Change } from '../../git/objects.ts'
import type { Risk } from '../../records/review.ts'
import { checkCollateral } from '../collateral/check.ts'
import { assessRisk } from '../risk.ts'
import { bidi } from './bidi.ts'
import { conflictMarker } from './conflict-marker.ts'
import { gitleaksSieve } from './gitleaks-ignore.ts'
import { hugeFile } from './huge-file.ts'
import { type Inspected, startInspection } from './inspection.ts'
import { debuggerStatement, focusedTest } from './leftovers.ts'
import { policy } from './policy.ts'
import { secret } from './secret.ts'
import { sensitiveFile } from './sensitive-file.ts'
import { syntax } from './syntax.ts'

export interface RuleReport extends Inspected {
  risk: Risk
}

const RULES = [secret, sensitiveFile, conflictMarker, syntax, hugeFile, focusedTest, debuggerStatement, bidi, policy]

/** The built-in review of one change. It blames only what the change adds. */
export async function applyRules(workspace: Workspace, change: Change): Promise<RuleReport> {
  const { visit, conclude, isIgnored } = await startInspection(workspace, RULES)
  const files: FileDiff[] = []
  for await (const file of readDiff(workspace.repo, change, visit)) files.push(file)
  const inspected = await conclude(files)
  const collateral = await checkCollateral(
    workspace,
    change,
    files.filter(({ path }) => !isIgnored(path)),
  )
  const findings = [
    ...gitleaksSieve(workspace.repo, change.tree)(inspected.findings),
    ...collateral.findings.filter(({ file }) => !isIgnored(file)),
  ]
  const skipped = [...inspected.skipped, ...collateral.skipped]
  return { ...inspected, findings, skipped, risk: assessRisk(inspected.files, findings) }
}
