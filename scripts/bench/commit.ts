// Times whole `git commit` runs under ccg-hooks and its peers. Needs gitleaks on PATH and test/peers installed.
//
//   tsx scripts/bench/commit.ts REPOSITORY [ROUNDS]
import { readFileSync, symlinkSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { packageRoot } from '../../src/package-root.ts'
import { categorise } from '../../src/review/categories.ts'
import { CLI, type ScratchRepo } from '../support/scratch-repo.ts'
import { hasExportedFunction, SOURCE_GLOBS, withOtherSignature, withSmallFunction } from './edits.ts'
import { benchRepo, type Contender, race, report } from './harness.ts'

const [source, rounds = '30'] = process.argv.slice(2)
if (!source) throw new Error('usage: tsx scripts/bench/commit.ts REPOSITORY [ROUNDS]')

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

/** Each commit adds a small function to three files. With `resigning`, it also changes an exported function's parameters. */
function threeFiles(
  resigning: boolean,
  name: string,
  setUp?: (repo: ScratchRepo) => unknown,
  before?: (repo: ScratchRepo) => unknown,
): Contender {
  const repo = benchRepo(resolve(source as string))
  const read = (file: string): string => readFileSync(join(repo.root, file), 'utf8')
  const files = repo.git('ls-files', ...SOURCE_GLOBS).split('\n')
  const at = (share: number, among = files): string => among[Math.floor(among.length * share)] as string
  const exporters = files.filter((file) => categorise(file) === 'code' && hasExportedFunction(file, read(file)))
  const chosen = [at(0.25), at(0.5, resigning ? exporters : files), at(0.75)]
  setUp?.(repo)
  return {
    name,
    prepare(round) {
      for (const file of chosen) {
        const text = resigning && file === chosen[1] ? withOtherSignature(file, read(file)) : read(file)
        repo.write({ [file]: withSmallFunction(file, text, `added${round}`) })
      }
      repo.git('add', ...chosen)
      before?.(repo)
    },
    run: () => repo.git('commit', '-m', 'Edit three files'),
  }
}

for (const resigning of [false, true]) {
  report(
    `git commit of three files, each with a new function${resigning ? ', and one with a changed signature' : ''}`,
    await race(
      [
        threeFiles(resigning, 'no hooks'),
        threeFiles(resigning, 'ccg', guard),
        threeFiles(resigning, 'ccg, already reviewed', guard, (repo) =>
          repo.attempt(process.execPath, [CLI, 'review']),
        ),
        threeFiles(resigning, 'lefthook + gitleaks', lefthookAndGitleaks),
        threeFiles(resigning, 'husky + lint-staged + secretlint', huskyAndSecretlint),
      ],
      Number(rounds),
    ),
    [
      { ours: 'ccg', peer: 'husky + lint-staged + secretlint', atMost: 0.25 },
      { ours: 'ccg', peer: 'lefthook + gitleaks', atMost: 2 },
      { ours: 'ccg, already reviewed', peer: 'lefthook + gitleaks', atMost: 1 },
    ],
  )
}
