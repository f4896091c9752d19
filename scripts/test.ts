// Runs each test file in its own process, with an allow-listed environment and a temporary HOME.
// Arguments narrow the run to the files whose path contains one of them.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, statSync } from 'node:fs'
import { availableParallelism, tmpdir } from 'node:os'
import { join } from 'node:path'
import { execa } from 'execa'
import pLimit from 'p-limit'
import { globSync } from 'tinyglobby'
import { packageRoot } from '../src/package-root.ts'
import { unpackTarball } from './support/tarball.ts'

const FILE_TIMEOUT_MS = 420_000
const filters = process.argv.slice(2)
const size = (file: string): number => statSync(join(packageRoot, file)).size
const files = globSync('test/**/*.test.js', { cwd: packageRoot, ignore: ['**/fixtures', '**/node_modules'] })
  .filter((file) => filters.length === 0 || filters.some((filter) => file.includes(filter)))
  .sort((a, b) => size(b) - size(a))

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'ccg-test-')))
const home = join(scratch, 'home')
mkdirSync(home)
const env = {
  PATH: process.env.PATH,
  HOME: home,
  TMPDIR: scratch,
  NO_COLOR: '1',
  TEST_PACKAGE: files.some((file) => file.includes('/e2e/')) ? await unpackTarball(scratch) : '',
  TEST_ONLY: process.env.TEST_ONLY,
}

const tally = { passed: 0, failed: 0, skipped: 0 }
await pLimit(availableParallelism() + 1).map(files, runFile)
rmSync(scratch, { recursive: true, force: true })
console.log(`${tally.passed} passed, ${tally.failed} failed${tally.skipped ? `, ${tally.skipped} skipped` : ''}`)
process.exitCode = tally.failed > 0 || tally.passed === 0 ? 1 : 0

async function runFile(file: string): Promise<void> {
  const { all, failed, durationMs, shortMessage } = await execa(process.execPath, ['--import', 'tsx', file], {
    cwd: packageRoot,
    env,
    extendEnv: false,
    all: true,
    reject: false,
    stdin: 'ignore',
    timeout: FILE_TIMEOUT_MS,
  })
  const count = (label: string): number => Number(new RegExp(`^ +${label}: +(\\d+)`, 'm').exec(all)?.[1] ?? 0)
  const passed = count('Passed')
  const failures = Math.max(count('Total') - passed, failed ? 1 : 0)
  tally.passed += passed
  tally.failed += failures
  tally.skipped += count('Skipped')
  for (const reason of all.match(/^SKIP .*/gm) ?? []) console.log(reason)
  console.log(
    failures
      ? `FAIL ${file}\n${all}\n${shortMessage}`
      : `ok   ${file} (${passed}, ${(durationMs / 1000).toFixed(1)} s)`,
  )
}
