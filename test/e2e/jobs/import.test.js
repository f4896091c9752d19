import * as assert from 'uvu/assert'
import { createRepo, succeeded } from '../../support/sandbox.js'
import { createSuite } from '../../support/suite.js'

const test = createSuite('importing jobs')

function imported(files) {
  const repo = createRepo({ files })
  const report = repo.json('import')
  return { repo, report, jobs: repo.exists('.ccg/config.json') && JSON.parse(repo.read('.ccg/config.json')).jobs }
}

test('lint-staged in a monorepo: each file keeps its nearest config, and commands keep their order', () => {
  const { jobs, report } = imported({
    'package.json': JSON.stringify({
      'lint-staged': { '*.{js}': ['prettier --write', 'eslint --ignore-pattern *.d.ts', 'git add'] },
    }),
    'apps/web/.lintstagedrc': '\uFEFF"*.css": stylelint --fix\r\n',
    'apps/api/package.json': JSON.stringify({ devDependencies: { 'lint-staged': '^16' } }),
    '.husky/pre-commit': '# lint-staged\nnpx lint-staged\n',
  })
  const top = { include: '*.js', exclude: ['./apps/web/'], quiet: true }
  assert.equal(jobs['pre-commit'], {
    'web:stylelint': { run: 'stylelint --fix {files}', include: '*.css', cwd: 'apps/web', fix: true, quiet: true },
    prettier: { run: 'prettier --write {files}', ...top, fix: true },
    eslint: { run: "eslint --ignore-pattern '*.d.ts' {files}", ...top, after: 'prettier' },
  })
  assert.equal([report.notCarried, report.toRetire], [[], ['Remove lint-staged from .husky/pre-commit:2']])
})

test('lint-staged functions are carried over when they only place the files', () => {
  const { jobs, report } = imported({
    'lint-staged.config.mjs': `console.log('noise'); export default {
      '*.ts': [() => 'tsc --noEmit', (files) => 'eslint ' + files.map((file) => JSON.stringify(file)).join(' ')],
      '*.md': (files) => files.map((file) => 'lint --file ' + file),
    }`,
  })
  assert.equal(
    Object.values(jobs['pre-commit']).map(({ run }) => run),
    ['tsc --noEmit', 'eslint {files}'],
  )
  assert.match(report.notCarried.at(-1), '"*.md": this task is a function')
})

test('lefthook: commands, scripts, jobs, groups and conditions', () => {
  const { jobs, report } = imported({
    'lefthook.yml': `
remotes: [{ git_url: x }]
templates: { npx: pnpm exec }
pre-commit:
  parallel: true
  skip: [merge, { ref: main }]
  commands:
    lint: { root: web/, glob: 'web/src/*.js', exclude: ['*/gen.js', 'a/**/*.js', 'b/**', top.js], run: '{npx} eslint "{staged_files}"', stage_fixed: true, file_types: [text] }
commit-msg:
  scripts:
    check.sh: { runner: bash }
pre-push:
  piped: true
  jobs:
    - { <<: { timeout: 1m30s }, name: build, run: make, only: [{ run: test -f Makefile }] }
    - group: { parallel: true, jobs: [{ run: 'go vet {all_files}' }, { run: 'pytest {push_files}', tags: [slow] }] }
`,
  })
  assert.equal(jobs, {
    'pre-commit': {
      lint: {
        run: 'pnpm exec eslint "{files}"',
        include: ['src/**/*.js'],
        exclude: ['**/*/gen.js', 'a/**/*.js', 'b/**', './top.js'],
        cwd: 'web',
        fix: true,
        skipDuring: ['merge'],
        skipBranches: ['main'],
      },
    },
    'commit-msg': { 'check.sh': { run: 'bash .lefthook/commit-msg/check.sh {args}' } },
    'pre-push': {
      build: { run: 'make', timeout: 90, skipIf: '! (test -f Makefile)' },
      go: { run: 'go vet {files}', filesFrom: 'git ls-files -z', after: 'build' },
      pytest: { run: 'pytest {files}', tags: ['slow'], after: 'build' },
    },
  })
  assert.equal(report.notCarried, [
    'lefthook.yml: "remotes" has no counterpart',
    'lefthook.yml, pre-commit, lint: "file_types" has no counterpart',
  ])
  assert.match(report.toRetire[0], 'delete lefthook.yml')
})

test('lefthook: the files that it extends are laid over it', () => {
  const { jobs, report } = imported({
    'lefthook.yml':
      'extends: [hooks/*.yml, gone.yml]\npre-commit: { parallel: true, jobs: [{ name: lint, run: old, tags: [js] }] }',
    'hooks/a.yml': 'extends: [lefthook.yml]\npre-commit: { jobs: [{ name: lint, run: eslint }, { run: tsc }] }',
  })
  assert.equal(jobs, { 'pre-commit': { lint: { run: 'eslint', tags: ['js'] }, tsc: { run: 'tsc' } } })
  assert.equal(report.notCarried, ['lefthook.yml: it extends gone.yml, which matches no config file'])
})

test("the user's own jobs and comments stay, and a second import adds nothing", () => {
  const repo = createRepo({
    files: {
      'lefthook.toml': '[pre-commit.commands.lint]\nrun = "theirs"\n[pre-commit.commands.test]\nrun = "test"\n',
      '.ccg/config.json': '{\n  // mine\n  "jobs": { "pre-commit": { "lint": { "run": "mine" } } }\n}\n',
    },
  })
  assert.match(succeeded(repo.ccg('import')).output, 'you have a job of that name')
  const once = repo.read('.ccg/config.json')
  assert.match(once, /\/\/ mine[\s\S]*"run": "mine"[\s\S]*"run": "test"/)
  assert.equal([repo.json('import').added, repo.read('.ccg/config.json')], [[], once])
})

test('a file that cannot be read is named, and nothing is written', () => {
  const { jobs, report } = imported({ '.lintstagedrc.json': '{\n"*.js" "eslint"}' })
  assert.equal([jobs, report.notCarried], [false, ['.lintstagedrc.json: could not be read: not valid JSON at line 2']])
})

test('install --yes imports, and the next commit runs the jobs', () => {
  const repo = createRepo({ files: { '.lintstagedrc.json': JSON.stringify({ '*.txt': "perl -pi -e 's/bad/good/'" }) } })
  assert.match(succeeded(repo.ccg('install', '--yes')).output, 'Imported 1 job from lint-staged')
  repo.commit('Change', { 'a.txt': 'bad\n' })
  assert.is(repo.git('show', 'HEAD:a.txt'), 'good')
})

test('install --yes imports nothing while a hook still calls the old tool', () => {
  const setUps = [
    { '.lintstagedrc.json': '{ "*.js": "eslint" }', '.husky/pre-commit': 'npx lint-staged\n' },
    {
      'lefthook.yml': 'pre-commit: { jobs: [{ run: eslint }] }',
      '.git/hooks/pre-commit': '#!/bin/sh\nlefthook run pre-commit\n',
    },
  ]
  for (const files of setUps) {
    const repo = createRepo()
    repo.write(files)
    assert.match(succeeded(repo.ccg('install', '--yes')).output, 'stay where they are')
    assert.not(repo.exists('.ccg/config.json'))
  }
})

test.run()
