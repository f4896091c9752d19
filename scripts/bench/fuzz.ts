// Damages and stretches a sample for each parser that we wrote, and reports crashes and more than linear time.
// Usage: fuzz.ts [RUNS] [SEED] [WORD...]

import fc from 'fast-check'
import { CcgError } from '../../src/errors.ts'
import { TooIntricate } from '../../src/text.ts'

interface Parser {
  name: string
  sample: string
  read(text: string): unknown
  timed?: true
  heavy?: true
}

// Plain JavaScript, shared with the tests.
const shared = (name: string) => import(new URL(`../../test/fuzz/${name}.js`, import.meta.url).href)
const [{ PARSERS }, { damaged, stretchable, stretch }] = [await shared('parsers'), await shared('damage')]
const [runs = '1000', seed = '1', ...words] = process.argv.slice(2)

// Four times the text may take four times as long. A square takes sixteen.
const [SHORT, LONG, WORST_RATIO] = [4000, 16_000, 9]
const SLOW_MS = 60

async function probe({ name, sample, read, timed, heavy }: Parser): Promise<boolean> {
  const crashes = new Map<string, string>()
  async function cpuMs(text: string): Promise<number> {
    const before = process.cpuUsage()
    try {
      await read(text)
    } catch (error) {
      if (!(error instanceof CcgError || (timed && error instanceof TooIntricate)))
        crashes.set(`${(error as Error).stack?.split('\n', 2).join('')}`, text)
    }
    const { user, system } = process.cpuUsage(before)
    return (user + system) / 1000
  }
  const draw = <Value>(from: fc.Arbitrary<Value>, share: number): Value[] =>
    fc.sample(from, { seed: Number(seed), numRuns: Math.ceil((Number(runs) * share) / (heavy ? 5 : 1)) })

  for (const text of draw<string>(damaged(sample), 1)) await cpuMs(text)
  let growth: string | undefined
  for (const shape of draw<string[]>(stretchable(sample), 0.1)) {
    if ((await cpuMs(stretch(shape, LONG))) < SLOW_MS) continue
    const [short, long] = [await cpuMs(stretch(shape, SHORT)), await cpuMs(stretch(shape, LONG))]
    if (long < SLOW_MS || long < short * WORST_RATIO) continue
    growth = `${short.toFixed(0)} ms, then ${long.toFixed(0)} ms, repeating ${JSON.stringify(shape[1])} after ${JSON.stringify(shape[0]?.slice(-20))}`
    break
  }
  for (const [crash, text] of crashes)
    console.log(`${name}: CRASH ${crash}\n  on ${JSON.stringify(text.slice(0, 400))}`)
  if (growth) console.log(`${name}: ${timed ? 'stopped by its time limit' : 'SLOW'}: ${growth}`)
  return crashes.size === 0 && (!growth || timed === true)
}

const chosen = (PARSERS as Parser[]).filter(
  ({ name }) => words.length === 0 || words.some((word) => name.includes(word)),
)
let faulty = 0
for (const parser of chosen) if (!(await probe(parser))) faulty++
console.log(`${chosen.length} parsers, ${runs} runs each, seed ${seed}: ${faulty} with a fault`)
if (faulty > 0) process.exitCode = 1
