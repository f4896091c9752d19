import assert from 'node:assert/strict'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { shellQuote } from '../../../src/text.ts'
import { CLI, type ScratchRepo } from '../../support/scratch-repo.ts'
import { type Check, commit, LEAK, read, type Scenario, stage } from '../scenario.ts'

const OWN = { '.gitattributes': '*.png binary\n', 'package.json': '{ "devDependencies": { "ccg-hooks": "*" } }\n' }
const command = `${shellQuote(process.execPath)} ${shellQuote(CLI)} install --yes`

function prepare(repo: ScratchRepo): void {
  commit(repo, OWN)
  repo.write({ '.git/hooks/pre-commit': '#!/bin/sh\necho my own hook\n' }, 0o755)
}

const checks = (guardedBefore: boolean): Record<string, Check> => ({
  "the user's files are whole": {
    verify(repo) {
      assert.ok(read(repo, '.gitattributes')?.endsWith(OWN['.gitattributes']))
      assert.ok(JSON.parse(read(repo, 'package.json') ?? '').devDependencies)
    },
    sabotage: (repo) => repo.write({ '.gitattributes': '' }),
  },
  "the user's hook runs, and a guard that was promised stands": {
    verify(repo, { status }) {
      stage(repo, { 'leak.js': LEAK })
      const hook = repo.attempt('git', ['hook', 'run', 'pre-commit'])
      repo.git('rm', '-qf', 'leak.js')
      assert.match(hook.stderr, /my own hook/)
      if (guardedBefore || status === 0) assert.match(hook.stderr, /Commit blocked|cannot start the guard/)
    },
    sabotage: (repo) => repo.git('config', '--unset', 'include.path'),
  },
  'the next install mends it': {
    verify(repo) {
      repo.ccg('install', '--yes')
      repo.ccg('doctor')
      const names = readdirSync(join(repo.root, '.git'), { recursive: true, encoding: 'utf8' })
      assert.doesNotMatch(names.join('\n'), /^ccg.*\.tmp$/m)
    },
    sabotage: (repo) => repo.write({ '.git/ccg/ledger.db': 'not a database '.repeat(100) }),
  },
})

export const INSTALLS: Record<string, Scenario> = {
  install: { prepare, command, checks: checks(false) },
  'install upgrade': {
    prepare(repo) {
      prepare(repo)
      repo.ccg('install', '--local')
      for (const name of ['.git/ccg/runtime/hooks/lib.sh', '.git/ccg-hooks/chain.sh', '.git/ccg-hooks/_/pre-commit']) {
        repo.write({ [name]: read(repo, name)?.replace(/\n(?=[^#])/, '\n# An older release.\n') ?? '' }, 0o755)
      }
    },
    command,
    checks: checks(true),
  },
}
