import type { Workspace } from '../../config/load.ts'
import { EXIT, type ExitCode } from '../../errors.ts'
import { recordBypass } from '../../gate/bypass.ts'
import { addEditorComments } from '../../gate/editor-comments.ts'
import { recallReview } from '../../review/review.ts'
import { isEmpty, stagedTarget } from '../../review/target.ts'
import { say } from '../../terminal/print.ts'
import { warn } from '../report-error.ts'
import { editorComments } from '../views/editor-comments.ts'
import { openWorkspace } from '../workspace.ts'
import { gateCommit } from './gate-commit.ts'
import { jobsPass } from './run-jobs.ts'

export async function run(args: string[]): Promise<ExitCode> {
  const [file, source] = args
  const workspace = await openWorkspace()
  const { ccg_gate: arrival, GIT_EDITOR } = workspace.repo.env
  if (arrival === 'skipped') await recordSkip(workspace)
  if (arrival === 'changed') {
    say('ccg: more was staged after the review, so the gate looks again.')
    if ((await gateCommit(workspace)).outcome === 'blocked') return EXIT.blocked
  }
  if (!(await jobsPass(workspace, 'prepare-commit-msg', args))) return EXIT.blocked

  if (file && arrival !== 'replayed' && GIT_EDITOR !== ':' && source !== 'message') {
    const reviewed = await recallReview(workspace, stagedTarget(workspace.repo))
    if (reviewed) addEditorComments(workspace.repo, file, editorComments(reviewed.review, !source))
  }
  return EXIT.pass
}

async function recordSkip({ repo }: Workspace): Promise<void> {
  const target = stagedTarget(repo)
  const reason = repo.env.HUSKY === '0' ? 'HUSKY=0' : 'pre-commit did not run (--no-verify)'
  if (!isEmpty(target)) warn(...(await recordBypass(target, 'skipped', reason)))
}
