import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { JobHook } from '../config/jobs-shape.ts'
import type { Workspace } from '../config/load.ts'
import { CcgError } from '../errors.ts'
import { currentBranch, resolveRevision } from '../git/objects.ts'
import { tryGit } from '../git/run.ts'
import type { HookCall } from './job.ts'

/** A call of the hook with what git would supply filled in: the last message, or a push of the current branch. */
export function asGitWouldCall(workspace: Workspace, hook: JobHook, args: string[]): HookCall {
  const { repo } = workspace
  if (hook.endsWith('-msg')) {
    const [message = join(repo.gitDir, 'COMMIT_EDITMSG'), ...rest] = args
    if (!existsSync(message))
      throw new CcgError('usage', `There is no message at ${message}.`, `Use: ccg run ${hook} FILE`)
    return { ...workspace, hook, args: [message, ...rest] }
  }
  const head = hook === 'pre-push' && resolveRevision(repo, 'HEAD')
  if (!head) return { ...workspace, hook, args }
  const ref = `refs/heads/${currentBranch(repo) ?? 'HEAD'}`
  const [remote = tryGit(repo, ['for-each-ref', '--format=%(push:remotename)', ref]) || 'origin', url = remote] = args
  return { ...workspace, hook, args: [remote, url], stdin: `${ref} ${head} ${ref} ${'0'.repeat(head.length)}\n` }
}
