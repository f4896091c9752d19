// Times `changes` after an edit to one file, against a cold map. Usage: tsx scripts/bench/changes.ts GIT_DIR [EDITS]
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { ChangeReport } from '../../src/codemap/changes/report.ts'
import { isGeneratedPath, isTestPath } from '../../src/file-kinds.ts'
import { digest } from '../../src/text.ts'
import { possibleFaults } from './faults/plant.ts'
import { benchRepo, median, report } from './harness.ts'

const [source, edits = '11'] = process.argv.slice(2)
const repo = benchRepo(source)

function timed(): { ms: number; advice: string } {
  const started = performance.now()
  const { fullSuite, selected } = (JSON.parse(repo.ccg('changes', '--worktree', '--json')) as ChangeReport).tests
  return { ms: performance.now() - started, advice: fullSuite[0] ?? `${selected.length} tests` }
}

// A new checkout's index is no newer than its files, so git would read them all again on every run.
await new Promise((resolve) => setTimeout(resolve, 1100))
repo.git('status', '--short')
const cold = timed().ms
const paths = repo
  .git('ls-files')
  .split('\n')
  .filter((path) => !isTestPath(path) && !isGeneratedPath(path))
const times: number[] = []
for (const path of paths.sort((a, b) => digest([a]).localeCompare(digest([b])))) {
  const text = readFileSync(join(repo.root, path), 'utf8')
  const faults = await possibleFaults(path, text)
  const fault = faults[faults.length >> 1]
  if (!fault) continue
  repo.write({ [path]: text.slice(0, fault.start) + fault.replacement + text.slice(fault.end) })
  const { ms, advice } = timed()
  repo.write({ [path]: text })
  console.log(`${ms.toFixed(0).padStart(6)} ms  ${path}:${fault.line}  ${advice}`)
  if (times.push(ms) === Number(edits)) break
}

const medians = new Map([
  ['cold map', cold],
  ['median edit', median(times)],
  ['slowest edit', Math.max(...times)],
])
report(
  'changes --worktree',
  medians,
  ['median edit', 'slowest edit'].map((ours) => ({ ours, peer: 'cold map', atMost: 0.05 })),
)
