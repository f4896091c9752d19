// A review that someone asks for, with the command or through MCP.
import type { Workspace } from '../config/load.ts'
import { CcgError } from '../errors.ts'
import { type Reviewed, recallReview } from './review.ts'
import { isEmpty, nearestTarget, rangeTarget, stagedTarget, type Target, worktreeTarget } from './target.ts'

export interface Requested {
  staged?: boolean
  worktree?: boolean
  range?: string
}

/** Undefined when there is nothing to review. */
export function chooseTarget(workspace: Workspace, requested: Requested): Target | undefined {
  const target = targetFor(workspace, requested)
  return target && !isEmpty(target) ? target : undefined
}

/** The review on record, if it is whole: the models are asked again for whatever they left open. */
export async function recallFullReview(workspace: Workspace, target: Target): Promise<Reviewed | undefined> {
  const recalled = workspace.settings.get('CCG_NO_CACHE') ? undefined : await recallReview(workspace, target)
  return recalled?.review.models?.complete === false ? undefined : recalled
}

function targetFor({ repo, settings }: Workspace, { staged, worktree, range }: Requested): Target | undefined {
  if ([staged, worktree, range !== undefined].filter(Boolean).length > 1) {
    throw new CcgError('usage', 'Choose one of --staged, --worktree and --range.')
  }
  if (range !== undefined) return rangeTarget(repo, range)
  if (worktree) return worktreeTarget(repo)
  return staged || settings.get('CCG_DIFF_CACHED_ONLY') ? stagedTarget(repo) : nearestTarget(repo)
}
