// Reviews the last 500 commits of each repository with the built-in rules and the collateral check, and lists what would
// have been blocked or marked to discuss. Whether a block is wrong is for the reader to judge from the list.
//
//   tsx scripts/bench/replay.ts [--commits N] REPOSITORY...
import { parseArgs } from 'node:util'
import { loadSettings } from '../../src/config/load.ts'
import { messageOf } from '../../src/errors.ts'
import { scratchFolder } from '../../src/files.ts'
import { emptyTree } from '../../src/git/objects.ts'
import { git, splitLines } from '../../src/git/run.ts'
import { applyRules } from '../../src/review/rules/apply.ts'
import { judge } from '../../src/review/verdict.ts'
import { table } from '../../src/terminal/layout.ts'
import { benchRepo } from './harness.ts'

const { values, positionals } = parseArgs({
  options: { commits: { type: 'string', default: '500' } },
  allowPositionals: true,
})
if (positionals.length === 0) throw new Error('usage: tsx scripts/bench/replay.ts [--commits N] REPOSITORY...')

// On a busy machine the usual time limit would hide blocks. Nothing is written to the repositories.
const env = { ...benchRepo().env, CCG_COLLATERAL_TIMEOUT: '20', CCG_CACHE_DIR: scratchFolder() }
const rows = [['repository', 'commits', 'blocked', 'discuss', 'partly checked', 'unreadable']]
for (const source of positionals) {
  const gitDir = git({ root: source, env }, ['rev-parse', '--absolute-git-dir'])
  const repo = { root: gitDir, gitDir, commonDir: gitDir, env }
  const workspace = { repo, settings: await loadSettings(repo) }
  const commits = splitLines(
    git(repo, ['rev-list', '--no-merges', '--parents', `--max-count=${values.commits}`, 'HEAD']),
  )
  const counts = { 'fix-required': 0, discuss: 0, merge: 0, skipped: 0, unreadable: 0 }
  for (const [tree = '', base = emptyTree(repo)] of commits.map((line) => line.split(' '))) {
    const report = await applyRules(workspace, { base, tree }).catch((error) =>
      console.log(`${source} ${tree} ${messageOf(error)}`),
    )
    if (!report) {
      counts.unreadable++
      continue
    }
    const { findings, skipped } = report
    counts[judge(findings, new Map()).verdict]++
    if (skipped.length > 0) counts.skipped++
    for (const { severity, file, line, title, detail } of findings
      .filter((finding) => finding.severity !== 'low')
      .slice(0, 5)) {
      console.log(`${source} ${tree.slice(0, 12)} ${severity} ${file}:${line} ${title}. ${detail.split('. ')[0]}`)
    }
  }
  rows.push([
    source,
    ...[commits.length, counts['fix-required'], counts.discuss, counts.skipped, counts.unreadable].map(String),
  ])
}
console.log(`\n${table(rows, 160).join('\n')}`)
