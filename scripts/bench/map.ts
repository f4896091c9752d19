// Times a cold map against the bare parse of the same files, and a warm query after a one-file edit against the cold map.
// Usage: tsx scripts/bench/map.ts REPOSITORY FILE FUNCTION
// FILE gets a line added and is put back. Each run is a new process; the time is taken inside it, after loading.
import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { execaSync } from 'execa'
import { listFiles, sourcesIn, streamSources } from '../../src/codemap/listing.ts'
import { openMap } from '../../src/codemap/open.ts'
// Loaded now, or the clock would count tsx compiling it.
import '../../src/codemap/store/parse.ts'
import { loadSettings } from '../../src/config/load.ts'
import { decode, scratchFolder } from '../../src/files.ts'
import { openRepo } from '../../src/git/repo.ts'
import { parserFor, preferQuickStart } from '../../src/syntax/parser.ts'
import { median, report } from './harness.ts'

interface Sample {
  ms: number
  cpuMs: number
  megabytes: number
  result: string
}

const [repository = '', file = '', name = '', stage] = process.argv.slice(2)
const repo = openRepo(resolve(repository))
const ROUNDS = Number(process.env.ROUNDS ?? 3)

if (stage) console.log(JSON.stringify(await measure(stage === 'bare parse' ? await bareParse() : askForCallers)))
else compare()

function compare(): void {
  const [cache, edited] = [scratchFolder(), join(repo.root, file)]
  const original = readFileSync(edited)
  const samples = new Map(['cold map', 'bare parse', 'after an edit'].map((each) => [each, [] as Sample[]]))
  try {
    for (let round = 0; round < ROUNDS; round++) {
      rmSync(cache, { recursive: true, force: true })
      for (const [each, taken] of samples) {
        if (each === 'after an edit') appendFileSync(edited, '\n')
        const args = [...process.execArgv, import.meta.filename, repository, file, name, each]
        taken.push(JSON.parse(execaSync(process.execPath, args, { env: { CCG_CACHE_DIR: cache } }).stdout))
      }
    }
  } finally {
    writeFileSync(edited, original)
  }
  const middle = (taken: Sample[], key: 'ms' | 'cpuMs' | 'megabytes'): number =>
    Math.round(median(taken.map((each) => each[key])))
  report(repository, new Map([...samples].map(([each, taken]) => [each, middle(taken, 'ms')])), [
    { ours: 'cold map', peer: 'bare parse', atMost: 3 },
    { ours: 'after an edit', peer: 'cold map', atMost: 0.05 },
  ])
  for (const [each, taken] of samples) {
    console.log(`  ${each}: ${middle(taken, 'cpuMs')} ms of CPU, ${middle(taken, 'megabytes')} MB, ${taken[0]?.result}`)
  }
}

async function measure(work: () => Promise<string>): Promise<Sample> {
  const [started, usage] = [performance.now(), process.cpuUsage()]
  const result = await work()
  const { user, system } = process.cpuUsage(usage)
  return {
    ms: performance.now() - started,
    cpuMs: (user + system) / 1000,
    megabytes: process.resourceUsage().maxRSS / 1024,
    result,
  }
}

/** One thread that only parses, with the texts already in memory. */
async function bareParse(): Promise<() => Promise<string>> {
  const listing = listFiles(repo, 'worktree')
  const mapped = new Set((await openMap({ repo, settings: await loadSettings(repo) }, 'worktree')).paths)
  const texts: [Parameters<typeof parserFor>[0], string][] = []
  const sources = sourcesIn(listing).filter(({ path }) => mapped.has(path))
  for await (const [{ language }, bytes] of streamSources(listing, sources))
    if (bytes) texts.push([language, decode(bytes)])
  const lines = texts.reduce((sum, [, text]) => sum + text.split('\n').length - 1, 0)
  return async () => {
    for (const [language, text] of texts) (await parserFor(language)).parse(text)?.delete()
    return `${texts.length} files, ${lines} lines`
  }
}

async function askForCallers(): Promise<string> {
  if (stage === 'after an edit') preferQuickStart()
  const map = await openMap({ repo, settings: await loadSettings(repo) }, 'worktree')
  return `${map.definitions(name).flatMap(map.callers).length} callers of ${name}`
}
