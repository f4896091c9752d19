import { EXIT, type ExitCode } from '../../errors.ts'
import { reviewAhead } from '../../review/ahead.ts'
import { clearForCommit } from '../reviewing.ts'
import { openWorkspace } from '../workspace.ts'

/** Started in the background by hooks/post-index-change. Nobody reads its output. */
export async function run(): Promise<ExitCode> {
  const workspace = await openWorkspace()
  const review = await reviewAhead(workspace)
  if (review) await clearForCommit(workspace, review)
  return EXIT.pass
}
