import { dependencyDelta } from '../../codemap/deps/delta.ts'
import { EXIT, type ExitCode } from '../../errors.ts'
import { compare } from '../../git/comparison.ts'
import { print, printJson } from '../../terminal/print.ts'
import type { Invocation } from '../command.ts'
import { scopeOf } from '../options.ts'
import { pathInRepo } from '../paths.ts'
import { deltaView } from '../views/dependencies.ts'
import { openWorkspace } from '../workspace.ts'

export async function run(invocation: Invocation): Promise<ExitCode> {
  const { args, flag } = invocation
  const { repo } = await openWorkspace()
  const paths = args.map((path) => pathInRepo(repo, path))
  const comparison = compare(repo, scopeOf(invocation))
  const delta = await dependencyDelta(comparison.repo, comparison, paths)
  if (flag('json')) printJson({ base: comparison.since, ...delta })
  else print(...deltaView(delta, comparison.since, flag('all')))
  return delta.notChecked.length > 0 ? EXIT.failed : EXIT.pass
}
