import { statSync } from 'node:fs'
import { dirname } from 'node:path'
import * as assert from 'uvu/assert'
import { cli, createRepo, succeeded } from '../../support/sandbox.js'
import { KEY, standIn } from '../../support/stand-in.js'
import { createSuite } from '../../support/suite.js'

const test = createSuite('profiles')

const STORE = '../home/.config/ccg/profiles.json'
const SETTINGS = '../home/.claude/settings.json'
const WORK = { env: { ANTHROPIC_BASE_URL: 'https://llm.example', ANTHROPIC_AUTH_TOKEN: KEY } }

// Prints how it was started.
const CLAUDE = `#!${process.execPath}
const fs = require('fs'), args = process.argv.slice(2), file = args[0] === '--settings' && args.splice(0, 2)[1]
const settings = file ? { ...JSON.parse(fs.readFileSync(file)), mode: fs.statSync(file).mode & 0o777 } : undefined
console.log(JSON.stringify({ args, settings, env: process.env }))
process.exitCode = args.includes('fail') ? 7 : 0`

function userWith(files = {}) {
  const repo = createRepo()
  repo.write({ '../bin/claude': CLAUDE }, { mode: 0o755 })
  const texts = Object.entries(files).map(([path, value]) => [path, JSON.stringify(value, undefined, 2)])
  repo.write(Object.fromEntries(texts), { mode: 0o600 })
  const git = dirname(repo.run('sh', ['-c', 'command -v git']).stdout)
  return repo.with({ PATH: `${repo.path('../bin')}:${git}:/usr/bin:/bin`, SHELL: '/bin/bash' })
}
const started = (user, ...args) => JSON.parse(succeeded(user.ccg('agent', ...args)).stdout)

test('settings merge user over profile over base, the token stays out of arguments, and the choice is remembered', () => {
  const store = {
    settings: { theme: 'dark', effort: 'low', permissions: { allow: ['Read'], defaultMode: 'plan' } },
    args: ['--verbose'],
    profiles: {
      work: { effort: 'high', env: { ...WORK.env, ANTHROPIC_AUTH_TOKEN: '${WORK_KEY}', API_TIMEOUT_MS: 9 } },
    },
  }
  const own = { theme: 'light', permissions: { allow: ['Edit'] }, env: { CLAUDE_CODE_MAX_OUTPUT_TOKENS: '9' } }
  const user = userWith({ [STORE]: store, [SETTINGS]: own }).with({ WORK_KEY: KEY, ANTHROPIC_API_KEY: 'for-anthropic' })
  const { args, settings, env } = started(user, 'Work', '--help', '-p', 'a b')
  assert.equal(args, ['--verbose', '--help', '-p', 'a b'])
  assert.equal(settings, { effort: 'high', permissions: store.settings.permissions, mode: 0o600 })
  assert.equal([env.ANTHROPIC_AUTH_TOKEN, env.API_TIMEOUT_MS, env.ANTHROPIC_API_KEY], [KEY, '9', undefined])
  assert.equal([JSON.parse(user.read(SETTINGS)), JSON.parse(user.read(STORE))], [own, store])

  assert.equal(started(user, '--continue').args, ['--verbose', '--continue'])
  assert.is(user.ccg('agent', '--', 'fail').status, 7)
  assert.match(user.ccg('agent', 'wrok').stderr, /no profile "wrok".*work/s)
  assert.match(user.with({ WORK_KEY: '' }).ccg('agent').stderr, 'needs WORK_KEY')
  assert.not.match(user.ccg('agent', '--list').output, KEY)
})

test("a built-in profile follows its provider's key and host", () => {
  const user = userWith().with({ GLM_API_KEY: KEY, CCG_GLM_BASE_URL: 'https://api.z.ai/api/paas/v4/' })
  const { env } = started(user, 'glm')
  assert.equal([env.ANTHROPIC_BASE_URL, env.ANTHROPIC_AUTH_TOKEN], ['https://api.z.ai/api/anthropic', KEY])
  assert.match(env.ANTHROPIC_DEFAULT_HAIKU_MODEL, /^glm-/)
})

test("inside a profile's session, a stored Anthropic key still goes to Anthropic", () => {
  const user = userWith({ [STORE]: { profiles: { work: WORK } } })
  succeeded(user.ccg('config', 'set', 'CLAUDE_API_KEY', 'stored-for-anthropic'))
  const inside = user.with(started(user, 'work').env)
  assert.match(inside.ccg('doctor').stdout.replace(/\s+/g, ' '), 'code goes to Anthropic (api.anthropic.com)')
})

test('launch and validate both refuse, naming keys and no values', () => {
  const user = userWith({
    [STORE]: { profiles: { work: WORK, keyless: { env: { ANTHROPIC_BASE_URL: 'https://llm.example' } } } },
    [SETTINGS]: { env: { ANTHROPIC_API_KEY: 'private-value', CLAUDE_CODE_USE_BEDROCK: '0' } },
    '.claude/settings.json': { env: { ANTHROPIC_BASE_URL: 'https://private-value.example' } },
  })
  for (const { status, output } of [user.ccg('agent', 'work'), user.ccg('validate', 'work')]) {
    assert.ok(status)
    assert.match(output, /env\.ANTHROPIC_API_KEY from .*env\.ANTHROPIC_BASE_URL from /s)
    assert.not.match(output, /private-value|BEDROCK/)
  }
  assert.match(user.ccg('agent', 'keyless').stderr, 'would send your Anthropic login')
})

test('validate asks each endpoint, and never shows a token', async () => {
  const server = await standIn('OK')
  const profile = (path, token) => ({ env: { ANTHROPIC_BASE_URL: server.url + path, ANTHROPIC_AUTH_TOKEN: token } })
  const profiles = {
    good: profile('/a', '${K}'),
    refused: profile('/a', 'wrong-token'),
    doubled: profile('/a/v1', KEY),
  }
  const user = userWith({ [STORE]: { settings: { env: { ANTHROPIC_MODEL: 'm[1m]' } }, profiles } }).with({ K: KEY })
  const { status, stdout } = await user.start(process.execPath, [cli, 'validate', '--all', '--json'])
  server.close()
  const [good, refused, doubled] = JSON.parse(stdout)
  assert.equal([status, good.status, refused.status, server.requests[0].model], [1, 'ok', 'fail', 'm'])
  assert.match(doubled.fix, 'Take /v1 off')
  assert.not.match(stdout, 'wrong-token')
})

test('it imports ccc.json and a settings file, and moves keys only when asked', () => {
  const own = { model: 'opus', env: { ANTHROPIC_AUTH_TOKEN: 'older-token', EDITOR: 'vi' } }
  const ccc = { providers: { work: WORK }, current_provider: 'work', claude_args: ['--verbose'], settings: { a: 1 } }
  const user = userWith({ '../home/.claude/ccc.json': ccc, [SETTINGS]: own })
  const { output } = succeeded(user.ccg('agent', '--import'))
  assert.match(output, /profile work.*ANTHROPIC_AUTH_TOKEN/s)
  assert.equal([JSON.parse(user.read(SETTINGS)), statSync(user.path(STORE)).mode & 0o777], [own, 0o600])

  assert.not.match(succeeded(user.ccg('agent', '--import', '--move')).output, 'older-token')
  assert.equal(JSON.parse(user.read(SETTINGS)), { model: 'opus', env: { EDITOR: 'vi' } })
  assert.equal(Object.keys(JSON.parse(user.read(STORE)).profiles), ['work', 'default'])
  assert.is(started(user).env.ANTHROPIC_AUTH_TOKEN, KEY)
  assert.is(started(user, 'default').env.ANTHROPIC_AUTH_TOKEN, 'older-token')
})

test('patch puts a shim ahead of the real program, cannot recurse, and is reversible', () => {
  const user = userWith({ [STORE]: { profiles: { work: WORK } } })
  const data = user.with({ XDG_DATA_HOME: user.path("../it's data") })
  user.write({ '../home/.bashrc': 'alias l=ls' })
  assert.is(data.ccg('patch').status, 2)
  started(user, 'work')
  succeeded(data.ccg('patch'))
  succeeded(data.ccg('patch'))
  assert.is(user.read('../home/.bashrc').match(/ccg patch/g).length, 1)

  // The shim is on PATH twice, and a copy of it too.
  user.write({ '../copy/claude': user.read("../it's data/ccg/bin/claude") }, { mode: 0o755 })
  const script = '. ~/.bashrc; . ~/.bashrc; PATH=$PWD/../copy:$PATH; claude mcp "a b"'
  const { args, env } = JSON.parse(succeeded(user.run('sh', ['-c', script])).stdout)
  assert.equal([args, env.ANTHROPIC_AUTH_TOKEN], [['mcp', 'a b'], KEY])

  // A review that the user chose Anthropic for must not go to the profile's vendor.
  user.write({ '../bin/claude': '#!/bin/sh\necho "to:$ANTHROPIC_BASE_URL" >> "$HOME/reviews"', 'a.js': 'let a = 1\n' })
  user.with({ CCG_PROVIDERS: 'claude-cli', PATH: `${user.path('../copy')}:${user.env.PATH}` }).ccg('review')
  assert.match(user.read('../home/reviews'), /^(to:\n)+$/)
  user.write({ '../bin/claude': CLAUDE })

  succeeded(data.ccg('patch', '--reset'))
  assert.equal([user.read('../home/.bashrc'), user.read('../bin/claude')], ['alias l=ls', CLAUDE])
  assert.not(user.exists("../it's data/ccg/bin/claude"))
})

test.run()
