// tsx scripts/bench/mcp.ts lookup REPOSITORY: warm `find` and `references` against `git grep`.
// tsx scripts/bench/mcp.ts rename REPOSITORY COMPILE...: the bytes of a rename, and whether the project then compiles.
import { appendFileSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { splitNul } from '../../src/git/run.ts'
import { digest } from '../../src/text.ts'
import { CLI } from '../support/scratch-repo.ts'
import { benchRepo, median, race, report } from './harness.ts'

const [ROUNDS, RENAMES, FEWEST_FILES, PAUSE_MS] = [60, 10, 8, 1000]
const DECLARED = /^(?:export )?(?:async )?(?:function|class|interface|const|def|func) (\w{5,})/gm

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`

const [mode, source, compiler = '', ...flags] = process.argv.slice(2)
if (!source || !(mode === 'lookup' || (mode === 'rename' && compiler))) throw new Error('See the top of this file.')
const repo = benchRepo(source)
const client = new Client({ name: 'bench', version: '1' })
const env = repo.env as Record<string, string>
await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp'], cwd: repo.root, env }))

let bytes = 0
async function call(name: string, args: Record<string, unknown>): Promise<string> {
  const answer = await client.callTool({ name, arguments: args }, { timeout: 600_000 })
  bytes += Buffer.byteLength(JSON.stringify([name, args, answer]))
  return (answer.content[0] as { text: string }).text
}

const paths = splitNul(repo.git('ls-files', '-z', '*.ts', '*.tsx', '*.js', '*.py', '*.go'))
const texts = paths.map((path) => readFileSync(join(repo.root, path), 'utf8'))
// In an order that is fixed, and that nobody chose.
const names = [...new Set(texts.flatMap((text) => [...text.matchAll(DECLARED)].map(([, name]) => name as string)))]
  .map((name) => `${digest([name], 8)}${name}`)
  .sort()
  .map((keyed) => keyed.slice(8))
console.log(await call('refresh', {}), `${texts.join('').split('\n').length} lines.`)
await (mode === 'lookup' ? lookup() : rename())
await client.close()

/** Each question is about a name that was not asked about before. */
async function lookup(): Promise<void> {
  const next = (): string => names.pop() as string
  const find = { name: 'find', run: () => call('find', { query: next() }) }
  const references = { name: 'references', run: () => call('references', { symbol: next() }) }
  const part = { name: 'find, by part', run: () => call('find', { query: next().slice(0, -1) }) }
  const grep = { name: 'git grep', run: () => repo.attempt('git', ['grep', '-n', '-w', '-F', next()]) }
  const targets = [find, part, references].map(({ name }) => ({ ours: name, peer: grep.name, atMost: 0.5 }))
  report('Warm', await race([find, part, references, grep], ROUNDS), targets)

  const prepare = (round: number): void => appendFileSync(join(repo.root, paths[round] as string), '\n')
  report('The first answer after a file is saved', await race([{ ...references, prepare }, grep], 15))
  const withPause = { ...references, prepare: (round: number) => setTimeout(PAUSE_MS, prepare(round)) }
  report('The first answer, a second after a file is saved', await race([withPause, grep], 15))
}

async function rename(): Promise<void> {
  repo.run(compiler, ...flags)
  const results: { share: number; compiles: boolean }[] = []
  for (const name of names) {
    if (results.length === RENAMES) break
    bytes = 0
    const [handle] = /\bh[\da-f]{14}\b/.exec(await call('find', { query: name })) ?? []
    const ofFind = bytes
    const [, files = 0] = /references in (\d+) files/.exec(await call('references', { symbol: handle ?? name })) ?? []
    if (Number(files) < FEWEST_FILES) continue
    bytes = ofFind
    const staged = await call('edit_rename', { handle, name: `${name}Renamed` })
    const [, change, count, home = ''] = /^Staged (\w+): (\d+).*\n([^:]+)/.exec(staged) ?? []
    if (!change) throw new Error(staged)
    // `references` also counts the calls that may mean something else.
    if (Number(count) < FEWEST_FILES) continue
    await call('edit_apply', { change })
    const edited = splitNul(repo.git('diff', '--name-only', '-z'))
    const share = bytes / edited.reduce((sum, path) => sum + statSync(join(repo.root, path)).size, 0)
    const { status, stdout } = repo.attempt(compiler, flags)
    const isChecked = status !== 0 || compilerNotices(home)
    if (isChecked) results.push({ share, compiles: status === 0 })
    const outcome = status !== 0 ? `FAILS\n${stdout}` : isChecked ? 'compiles' : 'not compiled, so not counted'
    console.log(`  ${name}: ${edited.length} files, ${percent(share)} of their bytes, ${outcome}`)
    await call('edit_revert', { change })
  }
  const shares = results.map(({ share }) => share)
  const compiling = results.filter(({ compiles }) => compiles).length
  console.log(`${compiling} of ${results.length} renames of three calls compile.`)
  console.log(`Bytes: median ${percent(median(shares))}, at most ${percent(Math.max(...shares))}.`)
  if (results.length === 0 || compiling < results.length || Math.max(...shares) > 0.1) process.exitCode = 1
}

/** Leaves the defining file out of the rename, which a compiler that reads these files must notice. */
function compilerNotices(path: string): boolean {
  const renamed = readFileSync(join(repo.root, path), 'utf8')
  repo.git('checkout', '--', path)
  const { status } = repo.attempt(compiler, flags)
  repo.write({ [path]: renamed })
  return status !== 0
}
