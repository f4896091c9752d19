import { cpus } from 'node:os'
import { table } from '../../src/terminal/layout.ts'

export { scratchRepo as benchRepo } from '../support/scratch-repo.ts'

export interface Contender {
  name: string
  /** Untimed, before each run. */
  prepare?(round: number): unknown
  run(): unknown
}

export interface Target {
  ours: string
  peer: string
  /** The largest ratio that meets it. */
  atMost: number
}

/** The median milliseconds of each contender. They take turns, so that drift in the machine hits all alike. */
export async function race(contenders: Contender[], rounds: number): Promise<Map<string, number>> {
  const times = new Map(contenders.map(({ name }) => [name, [] as number[]]))
  for (let round = 0; round <= rounds; round++) {
    for (const { name, prepare, run } of contenders) {
      await prepare?.(round)
      const started = performance.now()
      await run()
      // Round 0 only warms the caches.
      if (round > 0) times.get(name)?.push(performance.now() - started)
    }
  }
  return new Map([...times].map(([name, each]) => [name, median(each)]))
}

export const median = (numbers: number[]): number =>
  numbers.toSorted((a, b) => a - b)[numbers.length >> 1] ?? Number.NaN

/** Prints the medians and each target's ratio. A missed target fails the script. */
export function report(title: string, medians: Map<string, number>, targets: Target[] = []): void {
  console.log(`\n${title} (${cpus().length} cores, Node ${process.versions.node})`)
  const rows = [...medians].map(([name, ms]) => [`  ${name}`, `${ms.toFixed(1).padStart(8)} ms`])
  for (const { ours, peer, atMost } of targets) {
    const ratio = (medians.get(ours) ?? Number.NaN) / (medians.get(peer) ?? Number.NaN)
    const met = ratio <= atMost
    rows.push([
      `  ${ours} / ${peer}`,
      `${ratio.toFixed(2).padStart(8)} x`,
      `at most ${atMost}: ${met ? 'met' : 'MISSED'}`,
    ])
    if (!met) process.exitCode = 1
  }
  console.log(table(rows, 160).join('\n'))
}
