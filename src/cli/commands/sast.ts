import { EXIT, type ExitCode } from '../../errors.ts'
import { sarifLog } from '../../push/check/formats/sarif.ts'
import { isGrave } from '../../records/finding.ts'
import { scanCode } from '../../review/scan-code.ts'
import { print, printJson } from '../../terminal/print.ts'
import type { Invocation } from '../command.ts'
import { formatOf, scopeOf } from '../options.ts'
import { pathInRepo } from '../paths.ts'
import { scanView } from '../views/sast.ts'
import { openWorkspace } from '../workspace.ts'

export async function run(invocation: Invocation): Promise<ExitCode> {
  const { args, flag } = invocation
  const format = formatOf(invocation, ['text', 'json', 'sarif'])
  const workspace = await openWorkspace()
  const paths = args.map((path) => pathInRepo(workspace.repo, path))
  const scan = await scanCode(workspace, { scope: scopeOf(invocation), paths, ignoreSkip: flag('ignore-skip') })
  if (format === 'text') print(...scanView(scan, flag('all')))
  else printJson(format === 'sarif' ? sarifLog(scan.findings, scan.skipped) : scan)
  return scan.findings.some(({ severity }) => isGrave(severity)) ? EXIT.blocked : EXIT.pass
}
