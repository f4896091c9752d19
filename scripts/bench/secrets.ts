// Compares the built-in rules with gitleaks (on PATH): what each finds among generated secrets, and how long each takes
// over 900 staged files with 500,000 lines, which are made from the source files of REPOSITORY.
//
//   tsx scripts/bench/secrets.ts [--seed N] [REPOSITORY]
import { readFileSync } from 'node:fs'
import { extname, join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import type { Review } from '../../src/records/review.ts'
import { CLI, type ScratchRepo } from '../support/scratch-repo.ts'
import { benchRepo, race, report } from './harness.ts'
import { generateSamples, type Sample } from './secrets/generate.ts'

const FILES = 900
const LINES_EACH = 556
const GITLEAKS = ['git', '--pre-commit', '--staged', '--no-banner']

const { values, positionals } = parseArgs({
  options: { seed: { type: 'string', default: '1' } },
  allowPositionals: true,
})
compareRecall(Number(values.seed))
if (positionals[0]) await compareSpeed(resolve(positionals[0]))

function compareRecall(seed: number): void {
  const repo = benchRepo()
  const samples = generateSamples(repo.run('sh', '-c', 'command -v gitleaks'), seed)
  repo.write(Object.fromEntries(samples.map(({ path, text }) => [path, text])))
  repo.git('add', '.')
  const reportFile = join(repo.root, '..', 'gitleaks.json')
  repo.attempt('gitleaks', [...GITLEAKS, '--report-path', reportFile])
  const theirs = new Set((JSON.parse(readFileSync(reportFile, 'utf8')) as { File: string }[]).map(({ File }) => File))
  const review: Review = JSON.parse(repo.attempt(process.execPath, [CLI, 'review', '--staged', '--json']).stdout)
  const found = review.findings.filter(({ source }) => source === 'rule:secret')
  const ours = new Set(found.map(({ file }) => file))
  const blocked = new Set(
    found.filter(({ severity }) => ['critical', 'high'].includes(severity)).map(({ file }) => file),
  )

  const count = (paths: Set<string>): string => {
    const kinds = new Set(samples.filter(({ path }) => paths.has(path)).map(({ kind }) => kind))
    return `${paths.size} of ${kinds.size} kinds`
  }
  console.log(`generated      ${count(new Set(samples.map(({ path }) => path)))}`)
  console.log(`gitleaks finds ${count(theirs)}\nccg finds      ${count(ours)}\nccg blocks     ${count(blocked)}`)
  listMissed(samples.filter(({ path }) => theirs.has(path) && !ours.has(path)))
  if (ours.size < theirs.size) process.exitCode = 1
}

function listMissed(missed: Sample[]): void {
  console.log(`only gitleaks  ${missed.length}`)
  for (const kind of new Set(missed.map((sample) => sample.kind))) {
    const ofKind = missed.filter((sample) => sample.kind === kind)
    console.log(`  ${kind} (${ofKind.length}): ${JSON.stringify(ofKind[0]?.text.slice(0, 110))}`)
  }
}

async function compareSpeed(source: string): Promise<void> {
  const repo = benchRepo()
  repo.write(largeChange(benchRepo(source)))
  repo.git('add', '.')
  const review = [CLI, 'review', '--staged']
  // A review on record would be reused.
  const forget = (): unknown => repo.run('rm', '-rf', '.git/ccg')
  const medians = await race(
    [
      { name: 'ccg', prepare: forget, run: () => repo.attempt(process.execPath, review) },
      { name: 'gitleaks', run: () => repo.attempt('gitleaks', GITLEAKS) },
    ],
    5,
  )
  report(`${FILES} staged files, ${FILES * LINES_EACH} added lines`, medians, [
    { ours: 'ccg', peer: 'gitleaks', atMost: 0.5 },
  ])
  forget()
  const probe = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))'
  const megabytes =
    Number(
      repo
        .attempt(process.execPath, ['--import', probe, ...review])
        .stderr.trim()
        .split('\n')
        .at(-1),
    ) / 1024
  console.log(`  peak memory ${megabytes.toFixed(0)} MB, under 300: ${megabytes < 300 ? 'met' : 'MISSED'}`)
  if (!(megabytes < 300)) process.exitCode = 1
}

function largeChange(source: ScratchRepo): Record<string, string> {
  const paths = source.git('ls-files', '*.js', '*.ts', '*.go', '*.c', '*.java', '*.rs', '*.py').split('\n')
  const lines = paths.flatMap((path) => readFileSync(join(source.root, path), 'utf8').split('\n'))
  const extension = extname(paths[paths.length >> 1] ?? '')
  const fileAt = (start: number): string =>
    Array.from({ length: LINES_EACH }, (_, offset) => `${lines[(start + offset) % lines.length]}\n`).join('')
  return Object.fromEntries(
    Array.from({ length: FILES }, (_, index) => [`src/part${index}${extension}`, fileAt(index * LINES_EACH)]),
  )
}
