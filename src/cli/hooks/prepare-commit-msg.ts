import { loadSettings } from '../../config/load.ts'
import { EXIT, type ExitCode } from '../../errors.ts'
import { recordBypass } from '../../gate/bypass.ts'
import { addEditorComments } from '../../gate/editor-comments.ts'
import { openRepo, type Repo } from '../../git/repo.ts'
import { recallReview } from '../../review/review.ts'
import { isEmpty, stagedTarget } from '../../review/target.ts'
import { say } from '../../terminal/print.ts'
import { warn } from '../report-error.ts'
import { editorComments } from '../views/editor-comments.ts'
import { gateCommit } from './gate-commit.ts'
import { jobsPass } from './run-jobs.ts'

export async function run(args: string[]): Promise<ExitCode> {
  const [file, source] = args
  const repo = openRepo()
  const { ccg_gate: arrival, GIT_EDITOR } = repo.env
  // Before the settings are read: broken ones are a reason people skip.
  if (arrival === 'skipped') await recordSkip(repo)
  const workspace = { repo, settings: await loadSettings(repo) }
  if (arrival === 'changed') {
    say('ccg: more was staged after the review, so the gate looks again.')
    if ((await gateCommit(workspace)).outcome === 'blocked') return EXIT.blocked
  }
  if (!(await jobsPass(workspace, 'prepare-commit-msg', args))) return EXIT.blocked

  if (file && arrival !== 'replayed' && GIT_EDITOR !== ':' && source !== 'message') {
    const reviewed = await recallReview(workspace, stagedTarget(repo))
    if (reviewed) addEditorComments(repo, file, editorComments(reviewed.review, !source))
  }
  return EXIT.pass
}

async function recordSkip(repo: Repo): Promise<void> {
  const target = stagedTarget(repo)
  const reason = repo.env.HUSKY === '0' ? 'HUSKY=0' : 'pre-commit did not run (--no-verify)'
  if (!isEmpty(target)) warn(...(await recordBypass(target, 'skipped', reason)))
}
