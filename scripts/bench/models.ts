// The wait that models add to plain `git commit`, against stand-ins that answer in a fixed time.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { execa } from 'execa'
import { benchRepo, race, report } from './harness.ts'

interface Request {
  provider: string
  system: string
  user: string
}

const LATENCY_MS = 3000
const ROUNDS = Number(process.argv[2] ?? 5)
const FAULT = 'index <= items.length'
// Plain JavaScript, shared with the tests.
const { standIn } = await import(new URL('../../test/support/stand-in.js', import.meta.url).href)

const source = (name: string, condition = 'index < items.length'): string =>
  Array.from(
    { length: 8 },
    (_, at) =>
      `export function ${name}_${at}(items) {\n  let sum = ${changes}\n  for (let index = 0; ${at === 0 ? condition : 'index < 3'}; index++) {\n    sum += items[index].price\n  }\n  return sum\n}\n`,
  ).join('\n')

let finders: string[] = []
const server = await standIn(
  ({ provider, system, user }: Request) => {
    if (system.includes('"rulings"')) return { rulings: [{ claim: 1, reason: 'A sentinel follows.', real: false }] }
    const file = /File: (\S+faulty\S+)/.exec(user)?.[1]
    const finding = { file, line: 3, quote: FAULT, title: 'Overrun', detail: 'It throws.', severity: 'high' }
    return { findings: finders.includes(provider) && user.includes(FAULT) ? [finding] : [] }
  },
  { latency: LATENCY_MS },
)

const repo = benchRepo()
repo.git('commit', '--allow-empty', '-m', 'Start')
repo.ccg('install', '--local', '--yes')
Object.assign(repo.env, server.env('openai', 'deepseek'))

let changes = 0
/** Stages a new ten-file change, and returns the path of the file that may be faulty. */
function stageChange(foundBy: string[]): string {
  finders = foundBy
  const folder = `src/change${++changes}`
  const faulty = `${folder}/faulty.js`
  const others = Array.from({ length: 9 }, (_, at) => [`${folder}/part${at}.js`, source(`part${at}`)])
  repo.git('reset', '-q', '--hard')
  repo.write({ ...Object.fromEntries(others), [faulty]: source('total', foundBy.length > 0 ? FAULT : undefined) })
  repo.git('add', '--all')
  return faulty
}

async function commit(status: number, shows: string): Promise<void> {
  const options = { cwd: repo.root, env: repo.env, extendEnv: false, reject: false }
  const { exitCode, stderr } = await execa('git', ['commit', '-m', 'Change'], options)
  if (exitCode !== status || !stderr.includes(shows)) throw new Error(`The commit went otherwise:\n${stderr}`)
}

const atCommit = await race(
  [
    { name: 'clean', prepare: () => stageChange([]), run: () => commit(0, '2 models') },
    { name: 'agreed', prepare: () => stageChange(['openai', 'deepseek']), run: () => commit(1, 'AGREEMENT') },
    { name: 'disputed', prepare: () => stageChange(['deepseek']), run: () => commit(0, 'DIVERGENCE') },
  ],
  ROUNDS,
)

const sentBytes = (): number =>
  (server.requests.splice(0) as Request[]).reduce(
    (sum, { user }) => sum + (user.match(/^ *\d* [+-] .*$/gm) ?? []).join('\n').length,
    0,
  )
sentBytes()
const faulty = stageChange(['openai', 'deepseek'])
await commit(1, 'AGREEMENT')
const whole = sentBytes()
repo.write({ [faulty]: source('total') })
repo.git('add', '--all')
await commit(0, '2 models')
const share = sentBytes() / whole

repo.ccg('config', 'set', 'CCG_REVIEW_AHEAD', 'on')
async function stageAndWait(): Promise<void> {
  stageChange([])
  do await sleep(100)
  while (server.requests.length === 0 || existsSync(join(repo.root, '.git/ccg/reviewing')))
  sentBytes()
  await sleep(500)
}
const ahead = await race([{ name: 'ahead', prepare: stageAndWait, run: () => commit(0, 'on record') }], ROUNDS)

const limits = { clean: 1.1, agreed: 1.1, disputed: 2.1, ahead: 0.1 }
report(
  'git commit of ten files with two reviewers',
  new Map([['L', LATENCY_MS], ...atCommit, ...ahead]),
  Object.entries(limits).map(([ours, atMost]) => ({ ours, peer: 'L', atMost })),
)
console.log(`  Sent again after a one-file fix: ${(share * 100).toFixed(1)}% of the diff (at most 25%)`)
if (share > 0.25) process.exitCode = 1
server.close()
