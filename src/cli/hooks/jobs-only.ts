import { readFileSync } from 'node:fs'
import { isJobHook } from '../../config/jobs-shape.ts'
import { CcgError, EXIT, type ExitCode } from '../../errors.ts'
import { openRepo } from '../../git/repo.ts'
import { KILLED } from '../../jobs/worktree/location.ts'
import { warn } from '../report-error.ts'
import { openWorkspace } from '../workspace.ts'
import { jobsPass } from './run-jobs.ts'

const GIVEN_INPUT = ['post-rewrite', 'reference-transaction']

/** A hook that has jobs but no guard, or the watchdog's call after a run was killed. */
export async function run(hook: string, args: string[]): Promise<ExitCode> {
  if (hook === KILLED) {
    warn(...(await import('../../jobs/worktree/recover.ts')).recoverAtOnce(openRepo(), Number(args[0])))
    return EXIT.pass
  }
  if (!isJobHook(hook)) throw new CcgError('usage', `"${hook}" is not a git hook that ccg runs.`)
  const stdin = GIVEN_INPUT.includes(hook) ? readFileSync(0, 'utf8') : undefined
  return (await jobsPass(await openWorkspace(), hook, args, stdin)) ? EXIT.pass : EXIT.blocked
}
