// Checks of the commit itself: where it goes and what it says.
import { CcgError } from '../../errors.ts'
import { readText } from '../../files.ts'
import { currentBranch } from '../../git/objects.ts'
import { USUAL_MAIN_BRANCHES } from '../../git/remotes.ts'
import { tryGit } from '../../git/run.ts'
import { isConventional, isWrittenByGit } from '../../push/messages.ts'
import { parseUpdates } from '../../push/updates.ts'
import { messageFile } from '../environment.ts'
import { branchMatches } from '../globs.ts'
import { asList, type HookCall } from '../job.ts'
import type { Step } from '../plan.ts'

export function protectedBranch({ repo, hook, stdin = '' }: HookCall, { job }: Step): string[] {
  const targets =
    hook === 'pre-push'
      ? parseUpdates(stdin).map(({ remoteRef }) => /^refs\/heads\/(.+)/.exec(remoteRef)?.[1])
      : [currentBranch(repo)]
  return targets
    .filter((branch) => branchMatches(branch, asList(job.config.branches ?? USUAL_MAIN_BRANCHES)))
    .map((branch) => `${branch} is protected. Work on a branch of your own: git switch -c NAME`)
}

export function conventionalCommit(call: HookCall): string[] {
  const file = messageFile(call)
  const message = file && readText(file)
  if (message === undefined) throw new CcgError('usage', 'This check reads the message file: put it under commit-msg.')
  const [subject = ''] = (tryGit(call.repo, ['stripspace', '--strip-comments'], { input: message }) ?? '').split('\n')
  const types = call.settings.get('CCG_CONVENTIONAL_TYPES')
  // Git refuses an empty message itself. Under `commit --verbose` the diff is then all that is left of it.
  const empty = subject === '' || subject.startsWith('diff --git ')
  if (empty || isWrittenByGit(subject) || isConventional(subject, types)) return []
  return [`"${subject}" does not read "type(scope): description".\nTypes: ${types.join(', ')}`]
}
