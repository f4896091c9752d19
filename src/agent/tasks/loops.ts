// Repeating without progress: the task comes back to a state that it has been in, by the same step or in a circle.
import type { Repo } from '../../git/repo.ts'
import type { State } from './state.ts'
import { clearTally, tallied, tally } from './tally.ts'

const [WARNED_AT, BLOCKED_AT] = [3, 5]

/** `attempts` are refused `task next` commands; `turns` are stops. */
type Series = 'attempts' | 'turns'

/** Notes that the task is in the state of this fingerprint, and blocks it when that happens too often. */
export async function noteState(state: State, series: Series, fingerprint: string): Promise<State> {
  const { repo, task } = state
  tally(repo, series, [`${task.phase} ${fingerprint}`])
  const status = repeatsIn(state, series) >= BLOCKED_AT ? 'blocked' : 'in_progress'
  if (status === task.status) return state
  return (await import('./store.ts')).update(repo, (now) => ({ ...now.task, status }))
}

export function loopWarning(state: State, series: Series): string | undefined {
  const repeats = repeatsIn(state, series)
  const what = series === 'turns' ? 'turns have ended' : 'attempts have been refused'
  if (repeats < WARNED_AT) return undefined
  return `${repeats} ${what} with the same phase, plan and files. Try another way, or ask the user.`
}

export function forgetRepeats(repo: Repo): void {
  clearTally(repo, 'attempts')
  clearTally(repo, 'turns')
}

function repeatsIn({ repo, task }: State, series: Series): number {
  const seen = tallied(repo, series)
  const last = seen.at(-1)
  return last?.startsWith(`${task.phase} `) ? seen.filter((each) => each === last).length : 0
}
