// The installed merge driver against Mergiraf, which must be on PATH.
// Usage: tsx scripts/bench/merge.ts [FOLDER...]. Each FOLDER holds one subfolder for each conflicted file, with
// base, ours, theirs and a case.json that gives its "path". EVERY=10 takes each tenth case.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { mapSides, type Sides } from '../../src/merge/engine/segments.ts'
import { shellQuote } from '../../src/text.ts'
import { CLI } from '../support/scratch-repo.ts'
import { benchRepo, type Contender, race, report } from './harness.ts'

interface Case extends Sides {
  path: string
}

const LARGE = { functions: 4000, conflicts: 200, rounds: 3, megabytes: 300 }
const NAMES = { base: 'base', ours: 'ours', theirs: 'theirs' }

const repo = benchRepo()
repo.ccg('install', '--local', '--yes')
const DRIVERS = {
  ccg: repo.git('config', 'merge.ccg.driver'),
  'ccg merge-driver': `${shellQuote(process.execPath)} ${shellQuote(CLI)} merge-driver %O %A %B %L %P`,
  mergiraf: 'mergiraf merge --git %O %A %B -p %P -l %L',
}

const cases = process.argv.slice(2).flatMap(readCases)
if (cases.length > 0) {
  const medians = await race(contenders(cases), cases.length)
  report(`The median of ${cases.length} conflicted files`, medians, [{ ours: 'ccg', peer: 'mergiraf', atMost: 1 }])
}
const large = largeCase()
report(`${LARGE.functions * 5} lines, ${LARGE.conflicts} conflicts`, await race(contenders([large]), LARGE.rounds), [
  { ours: 'ccg', peer: 'mergiraf', atMost: 2 },
])
reportMemory(large)

function contenders(all: Case[]): Contender[] {
  return Object.entries(DRIVERS).map(([name, driver]) => {
    let command = ''
    return {
      name,
      prepare(round) {
        command = setUp(driver, all[round % all.length] as Case)
      },
      run: () => repo.attempt('sh', ['-c', command]),
    }
  })
}

/** Writes the three versions, and returns the command that git would run. */
function setUp(driver: string, { path, base, ours, theirs }: Case): string {
  repo.write({ base, ours, theirs })
  const words: Record<string, string> = { O: 'base', A: 'ours', B: 'theirs', L: '7', P: shellQuote(path) }
  return driver.replace(/%([OABLP])/g, (_, letter) => words[letter] ?? '')
}

function readCases(folder: string): Case[] {
  const chosen = readdirSync(folder).filter((_, index) => index % Number(process.env.EVERY ?? 1) === 0)
  return chosen.map((id) => {
    const read = (name: string): string => readFileSync(join(folder, id, name), 'utf8')
    return { path: JSON.parse(read('case.json')).path, ...mapSides(NAMES, read) }
  })
}

/** In every twentieth function, the two sides edit neighbouring lines. */
function largeCase(): Case {
  const version = (side: string): string =>
    Array.from({ length: LARGE.functions }, (_, n) => {
      const edited = n % (LARGE.functions / LARGE.conflicts) === 0 ? side : ''
      const [rate, fee] = [edited === 'ours' ? 3 : 2, edited === 'theirs' ? 7 : 5]
      return `export function price${n}(amount: number): number {\n  const scaled = amount * ${rate}\n  return scaled + ${fee}\n}\n\n`
    }).join('')
  return { path: 'prices.ts', ...mapSides(NAMES, version) }
}

function reportMemory(one: Case): void {
  repo.write({ 'peak.cjs': "process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS))" })
  const env = { ...repo.env, NODE_OPTIONS: '--require ./peak.cjs' }
  const { status, stderr } = repo.attempt('sh', ['-c', setUp(DRIVERS.ccg, one)], { env })
  const megabytes = Number(/peak (\d+)/.exec(stderr)?.[1]) / 1024
  const met = status === 0 && megabytes <= LARGE.megabytes
  console.log(
    `  peak memory ${megabytes.toFixed(0)} MB, exit ${status}; at most ${LARGE.megabytes}: ${met ? 'met' : 'MISSED'}`,
  )
  if (!met) process.exitCode = 1
}
