import type { Activity } from '../../review/models/session.ts'
import type { ReviewOptions } from '../../review/review.ts'
import { dim } from '../../terminal/colour.ts'
import { liveLines } from '../../terminal/live.ts'
import { safe } from '../../terminal/safe.ts'

const TICK_MS = 1000

/** Runs a review with a line for each model at work. The lines are gone when it ends. */
export async function withProgress<Result>(review: (options: ReviewOptions) => Promise<Result>): Promise<Result> {
  const live = liveLines()
  const lanes = new Map<string, Activity & { since: number; ended?: number }>()
  const draw = (): void => {
    for (const [key, { stage, model, asked, answered, failed, since, ended }] of lanes) {
      const state = ended ? (answered > 0 ? 'done' : 'failed') : stage === 'review' ? 'reviewing' : 'verifying'
      const parts = asked > 1 ? ` ${answered + failed}/${asked}` : ''
      const seconds = Math.floor(((ended ?? Date.now()) - since) / 1000)
      live.set(key, `${state.padEnd(9)} ${dim(`${String(seconds).padStart(2)} s${parts}`)} ${safe(model)}`)
    }
  }
  const clock = setInterval(draw, TICK_MS).unref()
  try {
    return await review({
      onJoin: () => live.set('ahead', 'joining the review under way'),
      progress(activity) {
        const key = activity.stage + activity.model
        const ended = activity.answered + activity.failed === activity.asked ? Date.now() : undefined
        lanes.set(key, { ...activity, since: lanes.get(key)?.since ?? Date.now(), ended })
        live.set('ahead', undefined)
        draw()
      },
    })
  } finally {
    clearInterval(clock)
    live.stop()
  }
}
