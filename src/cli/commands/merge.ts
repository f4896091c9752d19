import { loadSettings, type Workspace } from '../../config/load.ts'
import { EXIT, type ExitCode } from '../../errors.ts'
import { openRepo } from '../../git/repo.ts'
import { type Branches, findBranches, refuseDirtyTree } from '../../merge/branch/checks.ts'
import { previewMerge } from '../../merge/branch/dry-run.ts'
import { type MergeResult, mergeBranch } from '../../merge/branch/merge.ts'
import { print, printJson } from '../../terminal/print.ts'
import type { Invocation } from '../command.ts'
import { warn } from '../report-error.ts'
import { mergeResultView, progress } from '../views/merge.ts'

const SWITCHES = {
  'dry-run': 'CCG_MERGE_DRY_RUN',
  'no-fetch': 'CCG_MERGE_NO_FETCH',
  'no-ai': 'CCG_MERGE_NO_AI',
  'keep-backup': 'CCG_MERGE_KEEP_BACKUP',
}

export async function run(invocation: Invocation): Promise<ExitCode> {
  const { workspace, branches } = await prepare(invocation, invocation.args[0])
  refuseDirtyTree(workspace.repo)
  const merge = workspace.settings.get('CCG_MERGE_DRY_RUN') ? previewMerge : mergeBranch
  return finish(invocation, await merge(workspace, branches, progress))
}

/** Each option stands for its setting. The branches come first: in a merge under way the config may not parse. */
export async function prepare(
  { flag }: Invocation,
  target?: string,
): Promise<{ workspace: Workspace; branches: Branches }> {
  const switched = Object.entries(SWITCHES).flatMap(([option, name]) => (flag(option) ? [[name, '1']] : []))
  const repo = openRepo(undefined, { ...process.env, ...Object.fromEntries(switched) })
  return { branches: findBranches(repo, target), workspace: { repo, settings: await loadSettings(repo) } }
}

export function finish({ flag }: Invocation, { warnings, ...result }: MergeResult, extra: object = {}): ExitCode {
  if (flag('json')) printJson({ ...extra, ...result })
  else print(...mergeResultView(result))
  warn(...warnings)
  return result.state === 'stopped' || result.state === 'would-stop' ? EXIT.blocked : EXIT.pass
}
