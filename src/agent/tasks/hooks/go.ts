// `/ccg:go`. It arrives as the user's own prompt, so here they may do what the agent may not.
import { CcgError } from '../../../errors.ts'
import type { Repo } from '../../../git/repo.ts'
import { safeLines } from '../../../terminal/safe.ts'
import type { HookCall, Outcome } from '../../hook/event.ts'
import { hasTask } from '../active.ts'
import { approvePlan, waiveGates } from '../approval.ts'
import { draftTask, overrideTask, resumeTask, startTask, stopTask } from '../lifecycle.ts'
import { readOverrides } from '../overrides.ts'
import { requireState, type State } from '../state.ts'
import { labelsOf, phaseOf } from '../wording.ts'
import { remind } from './remind.ts'

type Done = [state: State, said: string]

const WORDS: [RegExp, (repo: Repo, argument?: string) => Done][] = [
  [
    /^approve(?: +([\da-f]{4,12}))?$/i,
    (repo, hash) => {
      const state = approvePlan(repo, 'prompt', hash?.toLowerCase())
      return [state, `The user approved plan ${state.task.approval?.hash}.`]
    },
  ],
  [/^waive$/i, (repo) => [waiveGates(repo), 'The user waived the failed gates, until a file changes.']],
  [/^pause$/i, (repo) => [stopTask(repo, 'paused'), 'The task is paused.']],
  [/^abandon$/i, (repo) => [stopTask(repo, 'abandoned'), 'The task is abandoned; its edits stay.']],
  [/^resume(?: +(\S+))?$/i, (repo, id) => [resumeTask(repo, id), 'The task is resumed.']],
  [/^(?:status)?$/i, (repo) => described(requireState(repo))],
]
const OPTIONS = /^(?:--(?:type|size|domain|risk|strategy)[ =]+\S+\s*)*/

export async function go(call: HookCall, args: string): Promise<Outcome> {
  try {
    const [state, said] = perform(call.repo, args)
    const { context = '' } = hasTask(call.repo) ? await remind(call, state) : {}
    return { notice: `ccg: ${safeLines(said)}`, context: `${said}\n${context}`.trim() }
  } catch (error) {
    if (!(error instanceof CcgError)) throw error
    return { block: safeLines([`ccg: ${error.message}`, ...error.hints].join('\n')) }
  }
}

function perform(repo: Repo, args: string): Done {
  for (const [pattern, act] of WORDS) {
    const match = pattern.exec(args)
    if (match) return act(repo, match[1])
  }
  const [options = ''] = OPTIONS.exec(args) ?? []
  const overrides = readOverrides((name) => new RegExp(`--${name}[ =]+(\\S+)`).exec(options)?.[1])
  if (options === args) return described(overrideTask(repo, overrides))

  const task = draftTask(repo, args.slice(options.length), overrides)
  const paused = hasTask(repo) ? ` ${stopTask(repo, 'paused').task.id} is paused.` : ''
  const [state, said] = described(startTask(repo, task))
  return [state, said + paused]
}

function described(state: State): Done {
  const { task } = state
  return [state, `Task ${task.id}: ${labelsOf(task.classification)}; ${task.strategy}, phase ${phaseOf(task)}.`]
}
