import { EXIT, type ExitCode } from '../../errors.ts'
import { commitStaged, stageForCommit } from '../../gate/commit.ts'
import { guardsCommits } from '../../install/hooks-path.ts'
import type { Invocation } from '../command.ts'
import { gateCommit } from '../hooks/gate-commit.ts'
import { messageFrom } from '../options.ts'
import { openWorkspace } from '../workspace.ts'

export async function run(invocation: Invocation): Promise<ExitCode> {
  const message = messageFrom(invocation, invocation.args[0])
  const workspace = await openWorkspace()
  const staged = stageForCommit(workspace)
  // Where the hooks are in place they gate the commit, after any formatter.
  if (!guardsCommits(workspace.repo) && (await gateCommit({ ...workspace, repo: staged })).outcome === 'blocked') {
    return EXIT.blocked
  }
  const status = await commitStaged(workspace.repo, staged, message)
  return status === 0 ? EXIT.pass : status === 1 ? EXIT.blocked : EXIT.failed
}
