import { CcgError, EXIT, type ExitCode } from '../../errors.ts'
import { sarifLog } from '../../push/check/formats/sarif.ts'
import { isGrave } from '../../records/finding.ts'
import { scanCode } from '../../review/scan-code.ts'
import { print, printJson } from '../../terminal/print.ts'
import type { Invocation } from '../command.ts'
import { pathInRepo } from '../paths.ts'
import { scopeOf } from '../scope.ts'
import { scanView } from '../views/sast.ts'
import { openWorkspace } from '../workspace.ts'

export async function run(invocation: Invocation): Promise<ExitCode> {
  const { args, flag, option } = invocation
  const format = option('format')?.toLowerCase() ?? (flag('json') ? 'json' : 'text')
  if (!['text', 'json', 'sarif'].includes(format)) {
    throw new CcgError('usage', `Unknown format "${format}".`, 'Formats: text, json, sarif')
  }
  if (flag('json') && format !== 'json') throw new CcgError('usage', 'Choose one of --json and --format.')
  const workspace = await openWorkspace()
  const paths = args.map((path) => pathInRepo(workspace.repo, path))
  const scan = await scanCode(workspace, { scope: scopeOf(invocation), paths, ignoreSkip: flag('ignore-skip') })
  if (format === 'text') print(...scanView(scan, flag('all')))
  else printJson(format === 'sarif' ? sarifLog(scan.findings, scan.skipped) : scan)
  return scan.findings.some(({ severity }) => isGrave(severity)) ? EXIT.blocked : EXIT.pass
}
