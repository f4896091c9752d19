// Times every command, git hook, MCP tool and request of the web view, and prints a Markdown table.
// Usage: tsx scripts/bench/interfaces.ts REPOSITORY... [--reviews N] [--rounds N]
// `--reviews` adds a column: the first repository with that many reviews in its ledger. Needs Linux and GNU time.
import { cpus } from 'node:os'
import { basename, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { median } from './harness.ts'
import { timeCommands } from './interfaces/commands.ts'
import { type Sample, type Samples, setStage } from './interfaces/stage.ts'
import { timeTools } from './interfaces/tools.ts'
import { timeViews } from './interfaces/views.ts'

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { reviews: { type: 'string' }, rounds: { type: 'string', default: '1' } },
})
const [first] = positionals
if (!first) throw new Error('See the top of this file.')
const subjects = positionals.map((source) => ({ source, reviews: 0 }))
if (values.reviews) subjects.push({ source: first, reviews: Number(values.reviews) })

const columns: { title: string; rounds: Samples[] }[] = []
for (const { source, reviews } of subjects) {
  const column = { title: '', rounds: [] as Samples[] }
  while (column.rounds.length < Number(values.rounds)) {
    const stage = await setStage(resolve(source), reviews)
    const size = reviews ? `${reviews.toLocaleString('en')} reviews` : `${stage.lines.toLocaleString('en')} lines`
    column.title = `${basename(resolve(source))}, ${size}`
    await timeCommands(stage, async () => {
      await timeTools(stage)
      await timeViews(stage)
    })
    stage.close()
    column.rounds.push(stage.samples)
  }
  columns.push(column)
}

const cell = (rounds: Samples[], name: string): string =>
  (['ms', 'cpuMs', 'megabytes'] as (keyof Sample)[])
    .map((key) => Math.round(median(rounds.map((samples) => samples.get(name)?.[key] ?? Number.NaN))))
    .join(' / ')
const rows = [
  ['Interface', ...columns.map(({ title }) => title)],
  ['---', ...columns.map(() => '--:')],
  ...[...(columns[0]?.rounds[0]?.keys() ?? [])].map((name) => [
    name,
    ...columns.map(({ rounds }) => cell(rounds, name)),
  ]),
]
console.log(`Wall ms / CPU ms / peak MB, a server's so far (${cpus().length} cores, Node ${process.versions.node})\n`)
for (const row of rows) console.log(`| ${row.join(' | ')} |`)
