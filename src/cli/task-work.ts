// The actions of `ccg task` that run git, tests or models.
import { advanceTask, checkTask } from '../agent/tasks/advance.ts'
import { changeOf } from '../agent/tasks/change.ts'
import { loopWarning } from '../agent/tasks/loops.ts'
import { reportOn } from '../agent/tasks/report.ts'
import { fileProblem, requireState, type State } from '../agent/tasks/state.ts'
import { requireWritable } from '../agent/tasks/store.ts'
import type { Workspace } from '../config/load.ts'
import { EXIT, type ExitCode } from '../errors.ts'
import type { Repo } from '../git/repo.ts'
import { print, printJson } from '../terminal/print.ts'
import type { Invocation } from './command.ts'
import { pathInRepo } from './paths.ts'
import { warn } from './report-error.ts'
import { analysisView, gatesView, progressView, taskJson } from './views/task.ts'
import { openWorkspace } from './workspace.ts'

export async function next(repo: Repo, { flag }: Invocation, toEnd: boolean): Promise<ExitCode> {
  const progress = await advanceTask(await open(repo), toEnd)
  const { state, unmet, escalations, report } = progress
  if (flag('json')) printJson({ ...taskJson(state), unmet, escalations, report })
  else print(...(report ? [report.trimEnd()] : progressView(progress)))
  const loop = unmet.length > 0 && loopWarning(state, 'attempts')
  if (loop) warn(loop)
  return unmet.length > 0 ? EXIT.blocked : EXIT.pass
}

export async function check(repo: Repo, { flag }: Invocation): Promise<ExitCode> {
  const state = await checkTask(await open(repo))
  if (flag('json')) printJson(taskJson(state))
  else print(...gatesView(state.task))
  const failed = Object.values(state.task.gates).some((gate) => gate.state === 'failed')
  return failed ? EXIT.blocked : EXIT.pass
}

export async function analyze(repo: Repo, { args, flag }: Invocation): Promise<ExitCode> {
  const { analyzeTask } = await import('../agent/tasks/analyze.ts')
  const paths = args.map((typed) => pathInRepo(repo, typed))
  const analysis = await analyzeTask(await open(repo), paths)
  const { state, opinions, skipped } = analysis
  if (flag('json')) printJson({ analysis: state.task.analysis, opinions, skipped })
  else print(...analysisView(analysis))
  return opinions.length > 0 && opinions.every(({ failure }) => failure) ? EXIT.failed : EXIT.pass
}

export const reportSoFar = ({ repo, task }: State): Promise<string> => reportOn(task, changeOf(repo, task))

async function open(repo: Repo): Promise<Workspace> {
  const problem = await fileProblem(requireState(repo))
  requireWritable(repo)
  if (problem) warn(`${problem} The guard's own record counts; a file that it replaces is kept as task.*.rejected.`)
  return openWorkspace(repo)
}
