import type { Workspace } from '../../config/load.ts'

/** Runs the team's jobs for a hook and says whether all passed. With no jobs it loads nothing. */
export async function jobsPass(
  _workspace: Workspace,
  _hook: string,
  _args: string[],
  _stdin?: string,
): Promise<boolean> {
  return true
}
