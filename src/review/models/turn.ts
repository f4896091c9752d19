// One model review at a time for each work tree, so that a commit joins the review ahead of it and nothing is paid twice.
import { mkdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { codeOf } from '../../errors.ts'
import type { Change } from '../../git/objects.ts'
import { type Repo, worktreeState } from '../../git/repo.ts'

const POLL_MS = 20
const PULSE_MS = 1000
// A holder that is stopped, or whose process id lives on as another's, gives no pulse.
const SILENCE_MS = 5000

export interface Turn {
  repo: Repo
  deadline: AbortSignal
  change: Change
  /** Wait for the review of any change, whose answers may be reused, and not only of this one. */
  patient?: boolean
  onWait?(): void
}

/** Runs `work` once no other live process is reviewing the change. A lock that cannot be had never stops the work. */
export async function inTurn<Result>(turn: Turn, work: (waited: boolean) => Promise<Result>): Promise<Result> {
  const path = worktreeState(turn.repo, 'reviewing')
  const subject = `${turn.change.base}..${turn.change.tree}`
  const mine = `${process.pid} ${subject}`
  let waited = false
  for (let holder = holderOf(path); holder && !turn.deadline.aborted; holder = holderOf(path)) {
    if (!turn.patient && !holder.endsWith(subject)) break
    waited = true
    turn.onWait?.()
    await sleep(POLL_MS)
  }
  quietly(() => {
    mkdirSync(worktreeState(turn.repo), { recursive: true })
    writeFileSync(path, mine)
  })
  const pulse = setInterval(() => quietly(() => utimesSync(path, new Date(), new Date())), PULSE_MS).unref()
  try {
    return await work(waited)
  } finally {
    clearInterval(pulse)
    if (holderOf(path) === mine) rmSync(path, { force: true })
  }
}

function holderOf(path: string): string | undefined {
  return quietly(() => {
    const holder = readFileSync(path, 'utf8')
    process.kill(Number.parseInt(holder, 10), 0)
    return Math.abs(Date.now() - statSync(path).mtimeMs) < SILENCE_MS ? holder : undefined
  })
}

// The lock only saves a call, so a missing file, a dead process or a read-only folder is no error.
function quietly<Result>(attempt: () => Result): Result | undefined {
  try {
    return attempt()
  } catch (error) {
    if (codeOf(error)) return undefined
    throw error
  }
}
