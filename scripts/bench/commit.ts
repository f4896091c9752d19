// Times whole `git commit` runs under ccg-hooks and its peers. Needs gitleaks on PATH and test/peers installed.
//
//   tsx scripts/bench/commit.ts REPOSITORY
import { appendFileSync, symlinkSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { packageRoot } from '../../src/package-root.ts'
import type { ScratchRepo } from '../support/scratch-repo.ts'
import { benchRepo, type Contender, race, report } from './harness.ts'

const ROUNDS = 30
const [source] = process.argv.slice(2)
if (!source) throw new Error('usage: tsx scripts/bench/commit.ts REPOSITORY')

const guard = (repo: ScratchRepo): unknown => repo.ccg('install', '--local', '--yes')

function lefthookAndGitleaks(repo: ScratchRepo): void {
  const job = 'gitleaks git --pre-commit --staged --redact --no-banner'
  repo.write({ 'lefthook.yml': `pre-commit:\n  commands:\n    secrets:\n      run: ${job}\n` })
  // Its own binary, not the Node launcher that npm puts in front of it.
  const binary = `test/peers/node_modules/lefthook-${process.platform}-${process.arch}/bin/lefthook`
  repo.env.LEFTHOOK_BIN = join(packageRoot, binary)
  repo.run('lefthook', 'install')
}

function huskyAndSecretlint(repo: ScratchRepo): void {
  symlinkSync(join(packageRoot, 'test/peers/node_modules'), join(repo.root, 'node_modules'))
  repo.run('husky')
  repo.write({
    '.husky/pre-commit': 'lint-staged\n',
    '.lintstagedrc.json': JSON.stringify({ '*': 'secretlint' }),
    '.secretlintrc.json': JSON.stringify({ rules: [{ id: '@secretlint/secretlint-rule-preset-recommend' }] }),
  })
}

function threeFiles(
  name: string,
  setUp?: (repo: ScratchRepo) => unknown,
  before?: (repo: ScratchRepo) => unknown,
): Contender {
  const repo = benchRepo(resolve(source as string))
  const files = repo.git('ls-files', '*.js', '*.ts', '*.go', '*.c', '*.java', '*.rs').split('\n')
  const chosen = [0.25, 0.5, 0.75].map((share) => files[Math.floor(files.length * share)] as string)
  setUp?.(repo)
  return {
    name,
    prepare(round) {
      for (const file of chosen) appendFileSync(join(repo.root, file), `// Edited in round ${round}.\n`)
      repo.git('add', ...chosen)
      before?.(repo)
    },
    run: () => repo.git('commit', '-m', 'Edit three files'),
  }
}

report(
  'git commit of three edited files',
  await race(
    [
      threeFiles('no hooks'),
      threeFiles('ccg', guard),
      threeFiles('ccg, already reviewed', guard, (repo) => repo.ccg('review')),
      threeFiles('lefthook + gitleaks', lefthookAndGitleaks),
      threeFiles('husky + lint-staged + secretlint', huskyAndSecretlint),
    ],
    ROUNDS,
  ),
  [
    { ours: 'ccg', peer: 'husky + lint-staged + secretlint', atMost: 0.25 },
    { ours: 'ccg', peer: 'lefthook + gitleaks', atMost: 2 },
    { ours: 'ccg, already reviewed', peer: 'lefthook + gitleaks', atMost: 1 },
  ],
)
