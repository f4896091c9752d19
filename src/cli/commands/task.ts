import { draftTask, listTasks, overrideTask, resumeTask, startTask, stopTask } from '../../agent/tasks/lifecycle.ts'
import { readOverrides } from '../../agent/tasks/overrides.ts'
import { activeState, fileProblem, requireState, type State, stateOf } from '../../agent/tasks/state.ts'
import { keptRecords } from '../../agent/tasks/store.ts'
import { driftWarning } from '../../agent/tasks/wording.ts'
import { CcgError, EXIT, type ExitCode } from '../../errors.ts'
import { openRepo, type Repo } from '../../git/repo.ts'
import { didYouMean } from '../../nearest.ts'
import { print, printJson } from '../../terminal/print.ts'
import type { Invocation } from '../command.ts'
import { warn } from '../report-error.ts'
import { taskJson, taskListView, taskView } from '../views/task.ts'

interface Action {
  /** How many arguments it takes at most. */
  most?: number
  /** Whether it takes `--type` and its like. */
  overrides?: true
  run(repo: Repo, invocation: Invocation): ExitCode | Promise<ExitCode>
}

const ANY = Number.POSITIVE_INFINITY
const working = (): Promise<typeof import('../task-work.ts')> => import('../task-work.ts')
const deciding = (): Promise<typeof import('../task-decisions.ts')> => import('../task-decisions.ts')

const ACTIONS: Record<string, Action> = {
  status: { run: status },
  start: { most: ANY, overrides: true, run: start },
  set: { overrides: true, run: set },
  analyze: { most: ANY, run: async (repo, invocation) => (await working()).analyze(repo, invocation) },
  next: { run: async (repo, invocation) => (await working()).next(repo, invocation, false) },
  finish: { run: async (repo, invocation) => (await working()).next(repo, invocation, true) },
  check: { run: async (repo, invocation) => (await working()).check(repo, invocation) },
  approve: { run: async (repo, invocation) => show(await (await deciding()).approve(repo), invocation) },
  waive: { run: async (repo, invocation) => show(await (await deciding()).waive(repo), invocation) },
  pause: { run: (repo, invocation) => show(stopTask(repo, 'paused'), invocation) },
  abandon: { run: (repo, invocation) => show(stopTask(repo, 'abandoned'), invocation) },
  resume: { most: 1, run: (repo, invocation) => show(resumeTask(repo, invocation.args[0]), invocation) },
  report: { most: 1, run: report },
  list: { run: list },
}

export function run(invocation: Invocation): ExitCode | Promise<ExitCode> {
  const [name = 'status', ...args] = invocation.args
  const misuse = (message: string, ...hints: string[]): CcgError =>
    new CcgError('usage', message, ...hints, 'See: ccg task --help')
  const action = Object.hasOwn(ACTIONS, name) ? ACTIONS[name] : undefined
  if (!action) throw misuse(`Unknown action "${name}".`, ...didYouMean(name, Object.keys(ACTIONS)))
  if (args.length > (action.most ?? 0)) throw misuse(`ccg task ${name} does not take "${args.at(-1)}".`)
  const [stray] = action.overrides ? [] : Object.keys(readOverrides(invocation.option))
  if (stray) throw misuse(`--${stray} goes with start or set.`)
  if (invocation.flag('dry-run') && name !== 'start') throw misuse('--dry-run goes with start.')
  return action.run(openRepo(), { ...invocation, args })
}

function show(state: State, { flag }: Invocation): ExitCode {
  if (flag('json')) printJson(taskJson(state))
  else print(...taskView(state))
  return EXIT.pass
}

async function status(repo: Repo, invocation: Invocation): Promise<ExitCode> {
  const state = activeState(repo)
  if (!state) {
    if (invocation.flag('json')) printJson(null)
    else print('No task is active.')
    return EXIT.pass
  }
  const drift = driftWarning(await fileProblem(state))
  if (drift) warn(drift)
  return show(state, invocation)
}

function start(repo: Repo, invocation: Invocation): ExitCode {
  const task = draftTask(repo, invocation.args.join(' '), readOverrides(invocation.option))
  if (!invocation.flag('dry-run')) return show(startTask(repo, task), invocation)
  const { classification, strategy } = task
  if (invocation.flag('json')) printJson({ classification, strategy })
  else print(...taskView(stateOf(repo, { task }), { draft: true }))
  return EXIT.pass
}

function set(repo: Repo, invocation: Invocation): ExitCode {
  const overrides = readOverrides(invocation.option)
  if (Object.keys(overrides).length > 0) return show(overrideTask(repo, overrides), invocation)
  throw new CcgError('usage', 'ccg task set needs --type, --size, --domain, --risk or --strategy.')
}

async function report(repo: Repo, { args: [wanted], flag }: Invocation): Promise<ExitCode> {
  const active = activeState(repo)
  const id = wanted ?? active?.task.id ?? listTasks(repo).find((task) => 'status' in task && task.status === 'done')?.id
  const text =
    active && id === active.task.id
      ? await (await working()).reportSoFar(requireState(repo))
      : keptRecords(repo).find(({ task }) => task.id === id)?.report
  if (!text) throw new CcgError('usage', `No report is on record${id ? ` for "${id}"` : ''}.`, 'See: ccg task list')
  if (flag('json')) printJson({ id, report: text })
  else print(text.trimEnd())
  return EXIT.pass
}

function list(repo: Repo, { flag }: Invocation): ExitCode {
  const tasks = listTasks(repo)
  if (flag('json')) printJson(tasks)
  else print(...(tasks.length > 0 ? taskListView(tasks) : ['There are no tasks here.']))
  return EXIT.pass
}
