import pLimit from 'p-limit'
import type { Step } from './plan.ts'

/**
 * Starts each step once the earlier ones that it must not run beside have ended. `run` is given the results of the
 * steps that its job is `after`.
 */
export function schedule<Result>(
  steps: Step[],
  parallel: number,
  run: (step: Step, needed: Result[]) => Promise<Result>,
): Promise<Result[]> {
  const limit = pLimit(parallel)
  const started = new Map<Step, Promise<Result>>()
  for (const step of steps) {
    const resultsOf = (test: (earlier: Step) => boolean): Promise<Result[]> =>
      Promise.all([...started].flatMap(([earlier, result]) => (test(earlier) ? [result] : [])))
    const turn = Promise.all([resultsOf(({ job }) => step.job.after.includes(job.name)), resultsOf(clashesWith(step))])
    started.set(
      step,
      turn.then(([needed]) => limit(run, step, needed)),
    )
  }
  return Promise.all(started.values())
}

function clashesWith(step: Step): (other: Step) => boolean {
  let files: Set<string> | undefined
  return (other) => {
    if (step.skipped || other.skipped) return false
    if (step.job.config.interactive || other.job.config.interactive) return true
    if (!step.job.fix && !other.job.fix) return false
    files ??= new Set(step.files)
    return other.files.some((file) => files?.has(file))
  }
}
