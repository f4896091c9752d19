import { CcgError, EXIT, type ExitCode } from '../../errors.ts'
import { findSources } from '../../jobs/import/sources.ts'
import { print, printJson } from '../../terminal/print.ts'
import type { Invocation } from '../command.ts'
import { importAndArm } from '../offer-job-import.ts'
import { importLines } from '../views/job-import.ts'
import { openWorkspace } from '../workspace.ts'

export async function run({ flag }: Invocation): Promise<ExitCode> {
  const workspace = await openWorkspace()
  const sources = findSources(workspace.repo)
  if (sources.length === 0) throw new CcgError('usage', 'This repository has no lint-staged or lefthook configuration.')
  const imported = await importAndArm(workspace, sources, flag('local'))
  if (flag('json')) printJson(imported)
  else print(...importLines(imported))
  return imported.added.length === 0 && imported.notCarried.length > 0 ? EXIT.blocked : EXIT.pass
}
