// Plants faults one at a time, and asks whether the tests that `changes` advises catch those that the whole suite does.
// Usage: tsx scripts/bench/faults.ts CLONE SOURCE_FOLDER mocha|pytest [SEED]
// CLONE is a clean throwaway clone whose tests pass; for pytest, put its virtual environment first on PATH.
import { readFileSync, writeFileSync } from 'node:fs'
import { join, relative, resolve } from 'node:path'
import type { ChangeReport } from '../../src/codemap/changes/report.ts'
import { readText } from '../../src/files.ts'
import { digest } from '../../src/text.ts'
import { CLI, scratchRepo } from '../support/scratch-repo.ts'
import { type Fault, possibleFaults } from './faults/plant.ts'
import { median } from './harness.ts'

const WANTED = 50
const TARGET = 0.95

/** `quick` stops at the first failure; `list` gives each test as `file` or `file::name`. */
const RUNNERS = {
  mocha: {
    all: ['npm', 'test', '--silent', '--'],
    quick: ['--bail', '--exit', '--timeout', '10000'],
    list: (): string[] =>
      JSON.parse(run('npm', 'test', '--silent', '--', '--dry-run', '--reporter', 'json').stdout).tests.map(
        ({ file }: { file: string }) => relative(root, file),
      ),
  },
  pytest: {
    all: ['python3', '-m', 'pytest'],
    quick: ['-x', '-q'],
    list: (): string[] => run('python3', '-m', 'pytest', '--collect-only', '-q').stdout.match(/^\S+::.*/gm) ?? [],
  },
}

const [clone = '.', folder = '.', name = '', seed = '1'] = process.argv.slice(2)
const root = resolve(clone)
const runner = RUNNERS[name as keyof typeof RUNNERS]
const { attempt, env } = scratchRepo()
// Python would trust bytecode made from an earlier fault of the same size and second.
const options = { cwd: root, env: { ...env, PYTHONDONTWRITEBYTECODE: '1' }, timeout: 300_000 }
const run = (program = '', ...args: string[]): ReturnType<typeof attempt> => attempt(program, args, options)

// Outcomes are kept, so that a second run repeats only the commands that differ.
const record = join(root, '.git', 'fault-outcomes.json')
const outcomes: Record<string, boolean> = JSON.parse(readText(record) ?? '{}')

function fails(argv: string[], fault?: Fault): boolean {
  const key = digest([argv, fault], 16)
  outcomes[key] ??= run(...argv, ...runner.quick).status !== 0
  writeFileSync(record, JSON.stringify(outcomes))
  return outcomes[key]
}

function withFault<Result>({ path, start, end, replacement }: Fault, action: () => Result): Result {
  const text = readFileSync(join(root, path), 'utf8')
  writeFileSync(join(root, path), text.slice(0, start) + replacement + text.slice(end))
  try {
    return action()
  } finally {
    writeFileSync(join(root, path), text)
  }
}

function tryFault(fault: Fault): { caught: boolean; full: boolean; share: number } | undefined {
  if (!withFault(fault, () => fails(runner.all, fault))) return undefined
  const { stdout } = withFault(fault, () => run(process.execPath, CLI, 'changes', '--worktree', '--json'))
  const { commands, fullSuite } = (JSON.parse(stdout) as ChangeReport).tests
  if (commands.some(({ whole }) => whole)) return { caught: true, full: fullSuite.length > 0, share: 1 }
  const words = commands.flatMap(({ argv }) => argv)
  const named = suite.filter((id) =>
    words.some((word) => id.startsWith(word) && /^($|::|\[)/.test(id.slice(word.length))),
  )
  // A command that fails with no fault has caught nothing.
  const caught = commands.some(({ argv }) => withFault(fault, () => fails(argv, fault)) && !fails(argv))
  return { caught, full: false, share: named.length / suite.length }
}

if (fails(runner.all)) throw new Error('The suite fails with no fault planted.')
const suite = runner.list()
const paths = run('git', 'ls-files', folder).stdout.trim().split('\n')
const possible = await Promise.all(paths.map((path) => possibleFaults(path, readFileSync(join(root, path), 'utf8'))))
const drawn = possible.flat().sort((a, b) => digest([seed, a]).localeCompare(digest([seed, b])))

const results: NonNullable<ReturnType<typeof tryFault>>[] = []
let planted = 0
while (results.length < WANTED && planted < drawn.length) {
  const fault = drawn[planted++] as Fault
  const result = tryFault(fault)
  if (result) results.push(result)
  console.log(`${fault.path}:${fault.line}`, result ? JSON.stringify(result) : 'the whole suite passes')
}

const percent = (part: number): string => `${Math.round(part * 100)}%`
const caught = results.filter((result) => result.caught).length
const shares = results.map(({ share }) => share)
console.log(`\n${planted} faults planted; the suite of ${suite.length} tests catches ${results.length}.`)
console.log(
  `The advised tests catch ${caught}. The full suite was advised for ${results.filter(({ full }) => full).length}.`,
)
console.log(
  `Share of the suite run: mean ${percent(shares.reduce((a, b) => a + b) / shares.length)}, median ${percent(median(shares))}.`,
)
console.log(`All of it ran for ${shares.filter((share) => share === 1).length}.`)
if (caught < TARGET * results.length) process.exitCode = 1
