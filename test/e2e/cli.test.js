import * as assert from 'uvu/assert'
import { COMMANDS } from '../../src/cli/areas.ts'
import { createRepo, succeeded } from '../support/sandbox.js'
import { createSuite } from '../support/suite.js'

const test = createSuite('command line')
const repo = createRepo()

test('--version prints the version', () => {
  assert.match(succeeded(repo.ccg('--version')).stdout, /^\d+\.\d+\.\d+\n$/)
})

test('every command is listed, and has help with examples', () => {
  const overview = succeeded(repo.ccg()).stdout
  for (const { name } of COMMANDS) {
    assert.match(overview, new RegExp(`^  ${name} `, 'm'))
    assert.match(succeeded(repo.ccg(name, '--help')).stdout, /Examples\n {2}\S/)
  }
})

test('wrong usage exits 2 and says what was meant', () => {
  const MISTAKES = {
    reveiw: /Unknown command "reveiw"[\s\S]*Did you mean review\?/,
    'review --stagd': /Unknown option --stagd[\s\S]*Did you mean --staged\?/,
    'review --range': /--range needs a value/,
    'review --json=1': /--json takes no value/,
    'review --staged --worktree': /Choose one/,
    'commit two words': /takes \[MESSAGE\], but got 2/,
    'commit one -m two': /Give the message once/,
    'sast --format serif': /Did you mean sarif/,
    'log -n many': /--limit: expected a whole number/,
  }
  for (const [line, message] of Object.entries(MISTAKES)) {
    const { status, stderr } = repo.ccg(...line.split(' '))
    assert.is(status, 2, line)
    assert.match(stderr, message)
  }
})

test('bash completes commands and their options', () => {
  const script = succeeded(repo.ccg('completions', 'bash')).stdout
  const complete = (...words) => {
    const ask = `COMP_WORDS=(ccg ${words.join(' ')}); COMP_CWORD=${words.length}; _ccg; echo "\${COMPREPLY[@]}"`
    return succeeded(repo.run('bash', ['-c', script + ask])).stdout.trim()
  }
  assert.equal([complete('revi'), complete('review', '--st'), complete('review', 'src')], ['review', '--staged', ''])
  assert.is(repo.ccg('completions', 'csh').status, 2)
})

test('NO_COLOR wins over FORCE_COLOR', () => {
  assert.match(repo.with({ FORCE_COLOR: '1' }).ccg().stdout, '\x1b[')
  assert.not.match(repo.with({ FORCE_COLOR: '1', NO_COLOR: '1' }).ccg().stdout, '\x1b[')
})

test.run()
