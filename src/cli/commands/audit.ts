import { audit } from '../../codemap/deps/audit.ts'
import { EXIT, type ExitCode } from '../../errors.ts'
import { compareOrAll } from '../../git/comparison.ts'
import { print, printJson } from '../../terminal/print.ts'
import type { Invocation } from '../command.ts'
import { scopeOf } from '../options.ts'
import { pathInRepo } from '../paths.ts'
import { auditView } from '../views/audit.ts'
import { openWorkspace } from '../workspace.ts'

const EXIT_CODES = { passed: EXIT.pass, vulnerable: EXIT.blocked, 'not-checked': EXIT.failed }

export async function run(invocation: Invocation): Promise<ExitCode> {
  const workspace = await openWorkspace()
  const paths = invocation.args.map((path) => pathInRepo(workspace.repo, path))
  const result = await audit(workspace, compareOrAll(workspace.repo, scopeOf(invocation)), paths)
  if (invocation.flag('json')) printJson(result)
  else print(...auditView(result))
  return EXIT_CODES[result.status]
}
