import { EXIT, type ExitCode } from '../../errors.ts'
import { commitStaged, stageForCommit } from '../../gate/commit.ts'
import type { Invocation } from '../command.ts'
import { openWorkspace } from '../workspace.ts'

export async function run({ args, option }: Invocation): Promise<ExitCode> {
  const workspace = await openWorkspace()
  const status = await commitStaged(workspace.repo, stageForCommit(workspace), args[0] ?? option('message'))
  return status === 0 ? EXIT.pass : status === 1 ? EXIT.blocked : EXIT.failed
}
