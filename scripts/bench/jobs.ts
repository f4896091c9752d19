// `git commit` with the same jobs under ccg, husky + lint-staged and lefthook.
// Usage: tsx scripts/bench/jobs.ts [light] [heavy] [many]. `heavy` needs prettier and eslint 9 on PATH.
import { symlinkSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { packageRoot } from '../../src/package-root.ts'
import { shellQuote } from '../../src/text.ts'
import type { ScratchRepo } from '../support/scratch-repo.ts'
import { benchRepo, type Contender, race, report } from './harness.ts'

interface BenchJob {
  /** The files are appended. */
  command: string
  glob: string
  fix?: true
}

interface Scenario {
  title: string
  jobs: BenchJob[]
  files: number
  rounds: number
  managers: (keyof typeof MANAGERS)[]
}

const OURS = 'ccg'
const OURS_UNREVIEWED = 'ccg, review off'
const HUSKY = 'husky + npx lint-staged'
const HUSKY_DIRECT = 'husky + lint-staged, no npx'
const LEFTHOOK = 'lefthook'
const PEERS = join(packageRoot, 'test/peers/node_modules')
const TYPES = ['js', 'css', 'md']

const SCENARIOS: Record<string, Scenario> = {
  light: {
    title: 'Three light jobs (wc) on 6 files',
    jobs: TYPES.map((type) => ({ command: 'wc -l', glob: `*.${type}` })),
    files: 6,
    rounds: 21,
    managers: [OURS, OURS_UNREVIEWED, HUSKY, HUSKY_DIRECT, LEFTHOOK],
  },
  heavy: {
    title: 'Three heavy jobs (eslint --fix, prettier --write twice) on 6 files',
    jobs: TYPES.map((type) => ({
      command: type === 'js' ? 'eslint --fix' : 'prettier --write',
      glob: `*.${type}`,
      fix: true,
    })),
    files: 6,
    rounds: 9,
    managers: [OURS, OURS_UNREVIEWED, HUSKY, HUSKY_DIRECT, LEFTHOOK],
  },
  many: {
    title: 'Ten jobs (wc) that each read 5,000 staged files',
    jobs: Array.from({ length: 10 }, () => ({ command: 'wc -l', glob: '*.{js,css,md}' })),
    files: 5000,
    rounds: 5,
    managers: [OURS_UNREVIEWED, LEFTHOOK],
  },
}

const byName = <T>(jobs: BenchJob[], convert: (job: BenchJob) => T): Record<string, T> =>
  Object.fromEntries(jobs.map((job, index) => [`job${index}`, convert(job)]))

function installCcg(repo: ScratchRepo, jobs: BenchJob[], review: boolean): void {
  const declared = byName(jobs, ({ command, glob, fix }) => ({
    run: `${command} {files}`,
    include: glob,
    fix,
    quiet: true,
  }))
  repo.write({
    '.ccg/config.json': JSON.stringify({ policy: { CCG_REVIEW: review }, jobs: { 'pre-commit': declared } }),
  })
  commitSetUp(repo)
  repo.ccg('install', '--local', '--yes')
}

function installHusky(repo: ScratchRepo, jobs: BenchJob[], line: string): void {
  const tasks = Object.fromEntries(jobs.map(({ command, glob }) => [glob, command]))
  repo.write({ 'package.json': JSON.stringify({ 'lint-staged': tasks }), '.husky/pre-commit': `${line}\n` })
  commitSetUp(repo)
  symlinkSync(PEERS, join(repo.root, 'node_modules'))
  repo.run('husky')
}

const MANAGERS = {
  [OURS]: (repo, jobs) => installCcg(repo, jobs, true),
  [OURS_UNREVIEWED]: (repo, jobs) => installCcg(repo, jobs, false),
  // The first is the line that both projects' instructions give.
  [HUSKY]: (repo, jobs) => installHusky(repo, jobs, 'npx lint-staged'),
  [HUSKY_DIRECT]: (repo, jobs) => installHusky(repo, jobs, 'lint-staged'),
  [LEFTHOOK](repo, jobs) {
    const commands = byName(jobs, ({ command, glob, fix }) => ({
      run: `${command} {staged_files}`,
      glob,
      stage_fixed: fix,
    }))
    // Its own binary: the `lefthook` on PATH may be npm's wrapper, which starts Node first.
    const lefthook = shellQuote(createRequire(`${PEERS}/`)('lefthook/get-exe').getExePath())
    repo.write({
      'lefthook.json': JSON.stringify({ lefthook, output: ['summary'], 'pre-commit': { parallel: true, commands } }),
    })
    commitSetUp(repo)
    repo.run('lefthook', 'install')
  },
} satisfies Record<string, (repo: ScratchRepo, jobs: BenchJob[]) => void>

function commitSetUp(repo: ScratchRepo): void {
  repo.write({
    '.gitignore': 'node_modules\n',
    'eslint.config.mjs': "export default [{ rules: { 'prefer-const': 'error' } }]\n",
  })
  repo.git('add', '--all')
  repo.git('commit', '-m', 'Set up')
}

function sourceFiles(count: number, round: number): Record<string, string> {
  const file = (index: number): [string, string] => {
    const type = index % TYPES.length
    const text = [
      `let n = ${round}\nexport const f${index} = () => n\n`,
      `.c${index}{top:${round}px}\n`,
      `* ${index} ${round}\n`,
    ]
    return [`src/part${index % 50}/file${index}.${TYPES[type]}`, text[type] ?? '']
  }
  return Object.fromEntries(Array.from({ length: count }, (_, index) => file(index)))
}

function contender(name: keyof typeof MANAGERS, { jobs, files }: Scenario): Contender {
  const repo = benchRepo()
  MANAGERS[name](repo, jobs)
  return {
    name,
    prepare(round) {
      repo.write(sourceFiles(files, round))
      repo.git('add', '--all')
    },
    run: () => repo.git('commit', '--quiet', '-m', 'Change'),
  }
}

const wanted = process.argv.slice(2)
for (const [key, scenario] of Object.entries(SCENARIOS)) {
  if (wanted.length > 0 && !wanted.includes(key)) continue
  const medians = await race(
    scenario.managers.map((name) => contender(name, scenario)),
    scenario.rounds,
  )
  const targets = scenario.managers.includes(HUSKY)
    ? [
        { ours: OURS, peer: HUSKY, atMost: 0.5 },
        { ours: OURS, peer: HUSKY_DIRECT, atMost: 0.5 },
        { ours: OURS_UNREVIEWED, peer: LEFTHOOK, atMost: 1.5 },
      ]
    : [{ ours: OURS_UNREVIEWED, peer: LEFTHOOK, atMost: 1 }]
  report(scenario.title, medians, targets)
}
