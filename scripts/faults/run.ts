// Strikes real git and real hooks with a kill, a full disk or a read-only .git, then checks what is left.
// Usage: tsx scripts/faults/run.ts [--runs 588] [--seed 0] [--only 'merge.*kill'] [--prove]
// A seed names one run: its scenario, fault and point. --prove breaks each promise on purpose, and expects a failure.
import { createHash } from 'node:crypto'
import { dirname } from 'node:path'
import { parseArgs } from 'node:util'
import { KINDS, type Kind } from './kinds.ts'
import { obstacle, runInNamespace } from './namespace.ts'
import { buildTripwire, createRig, type Rig } from './rig.ts'
import { COMMITS } from './scenarios/commit.ts'
import { EDITS } from './scenarios/edit.ts'
import { INSTALLS } from './scenarios/install.ts'
import { JOBS } from './scenarios/jobs.ts'
import { LEDGERS } from './scenarios/ledger.ts'
import { MERGES } from './scenarios/merge.ts'
import { PUSHES } from './scenarios/push.ts'

const SCENARIOS = Object.entries({ ...INSTALLS, ...PUSHES, ...COMMITS, ...JOBS, ...MERGES, ...EDITS, ...LEDGERS })
const FAULTS = Object.entries(KINDS)

const { values } = parseArgs({
  options: {
    runs: { type: 'string', default: String(SCENARIOS.length * FAULTS.length * 6) },
    seed: { type: 'string', default: '0' },
    only: { type: 'string', default: '' },
    prove: { type: 'boolean' },
    inside: { type: 'boolean' },
  },
})

if (values.inside) {
  const tripwire = buildTripwire()
  const tallies = SCENARIOS.flatMap(([name, scenario], index) => {
    const seeds = Array.from({ length: Number(values.runs) }, (_, run) => Number(values.seed) + run)
    const own = seeds.filter(
      (seed) => seed % SCENARIOS.length === index && new RegExp(values.only).test(`${name}, ${faultOf(seed)[0]}`),
    )
    if (own.length === 0) return []
    const rig = createRig(scenario, tripwire)
    const tally = values.prove ? prove(name, rig) : strike(name, rig, own)
    console.log(`${name.padEnd(24)}${summary([tally])}`)
    return tally
  })
  console.log(`${'all'.padEnd(24)}${summary(tallies)}`)
  process.exitCode = tallies.length === 0 || tallies.some(({ failed }) => failed > 0) ? 1 : 0
} else {
  const reason = obstacle()
  if (reason) console.error(`Faults cannot be made here: ${reason}.`)
  process.exitCode = reason ? 3 : runInNamespace('--inside')
}

interface Tally {
  runs: number
  struck: number
  failed: number
}

function strike(name: string, rig: Rig, seeds: number[]): Tally {
  const places = placesAmong(rig.run({ rehearse: true }).points)
  const tally = { runs: seeds.length, struck: 0, failed: 0 }
  for (const seed of seeds) {
    const dice = createHash('sha256').update(String(seed)).digest()
    const [fault, kind] = faultOf(seed)
    const point = pick(pick(places, dice.readUInt32BE(0)), dice.readUInt32BE(4))
    const { struck, broken, points, output } = rig.run({ fault: { kind, point, length: 2 + (dice.readUInt8(8) % 12) } })
    if (struck) tally.struck++
    if (!broken) continue
    tally.failed++
    console.log(`FAILED seed ${seed}: ${name}, ${fault} at point ${point} (${points[point - 1]}): ${broken.check}`)
    console.log(`${broken.why.trim()}\n${output}`.replace(/^/gm, '    '))
  }
  return tally
}

function prove(name: string, rig: Rig): Tally {
  const unproved = [undefined, ...rig.checks].filter((sabotage) => rig.run({ sabotage }).broken?.check !== sabotage)
  for (const check of unproved) console.log(`FAILED ${name}: ${check ? `"${check}" cannot fail` : 'with no fault'}`)
  return { runs: rig.checks.length + 1, struck: rig.checks.length, failed: unproved.length }
}

// Points that do the same in one folder are one place, or copying the runtime would draw most faults of an install.
function placesAmong(points: string[]): number[][] {
  const places = new Map<string, number[]>()
  for (const [index, point] of points.entries()) {
    const place = (/\/runtime[./].*\//.test(point) ? dirname(point) : point).replace(/\/(ccg-|x)\w{6}|\d+/g, '')
    places.set(place, [...(places.get(place) ?? []), index + 1])
  }
  return [...places.values()]
}

function faultOf(seed: number): [string, Kind] {
  return pick(FAULTS, (seed % SCENARIOS.length) + Math.floor(seed / SCENARIOS.length))
}

function pick<Item>(items: Item[], number: number): Item {
  return items[number % items.length] as Item
}

function summary(tallies: Tally[]): string {
  const sum = (key: keyof Tally): number => tallies.reduce((total, tally) => total + tally[key], 0)
  return `${sum('runs')} runs, ${sum('struck')} ${values.prove ? 'sabotaged' : 'struck'}, ${sum('failed')} failed`
}
