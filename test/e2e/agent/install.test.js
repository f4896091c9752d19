import { parse } from 'jsonc-parser'
import * as assert from 'uvu/assert'
import { agentIn, repoWithAgent } from '../../support/agent.js'
import { createRepo, succeeded } from '../../support/sandbox.js'
import { createSuite } from '../../support/suite.js'

const test = createSuite('install --agent')

const ALL = ['--agent', 'claude,codex', '--agent', 'Gemini']
const THEIRS = [
  '\uFEFF{',
  '\t// Ours, café.',
  '\t"model": "opus",',
  '\t"hooks": {',
  '\t\t"Stop": [{ "hooks": [{ "type": "command", "command": "say done" }] }]',
  '\t}',
  '}',
  '',
].join('\r\n')
const status = (repo) => repo.git('status', '--porcelain', '--ignored', '-uall')

test('it keeps what the user wrote, is idempotent, and uninstall restores every byte', () => {
  const own = {
    '.claude/settings.json': THEIRS,
    '.gemini/commands/supervisor.toml': 'prompt = "mine"\n',
    '.codex/config.toml': 'model = "mine" # No newline.',
  }
  const repo = createRepo({ files: own })
  const { stdout } = succeeded(repo.ccg('install', ...ALL))
  assert.match(stdout.replace(/\s+/g, ' '), /type \/hooks and trust.*supervisor\.toml: it would clash/)

  const text = repo.read('.claude/settings.json')
  assert.match(text, /^\uFEFF\{\r\n\t\/\/ Ours, café\./)
  assert.not.match(text, /[^\r]\n|\n /)
  const { model, hooks, env } = parse(text.slice(1))
  assert.equal([model, hooks.Stop.length, hooks.Stop[0].hooks[0].command], ['opus', 2, 'say done'])
  assert.equal(env, { CLAUDE_CODE_STOP_HOOK_BLOCK_CAP: '20' })
  assert.is(repo.run('grep', ['-r', repo.env.TMPDIR, '.claude', '.codex', '.gemini']).status, 1)
  const server = { command: 'git', args: ['ccg', 'mcp'] }
  for (const file of ['.mcp.json', '.gemini/settings.json']) assert.equal(parse(repo.read(file)).mcpServers.ccg, server)
  assert.match(repo.read('.codex/config.toml'), /^model = "mine" # No newline\.\n\[mcp_servers\.ccg\]\ncommand = "git"/)
  assert.match(repo.ccg('install', ...ALL).stdout, 'nothing changed')
  assert.is(repo.json('doctor').checks.filter(({ check, status }) => check === 'agents' && status === 'ok').length, 3)

  succeeded(repo.ccg('uninstall'))
  assert.equal([status(repo), repo.exists('.codex/skills'), repo.exists('.claude/commands')], ['', false, false])
})

test('an outdated entry is replaced, and uninstall leaves what was added since', () => {
  const repo = repoWithAgent('claude')
  const file = '.claude/settings.json'
  const settings = JSON.parse(repo.read(file).replace('claude stop', 'claude halt'))
  const mine = { type: 'command', command: 'say done' }
  settings.hooks.Stop[0].hooks.push(mine)
  repo.write({ [file]: JSON.stringify({ ...settings, model: 'opus' }, undefined, 2) })
  assert.match(repo.ccg('doctor').stdout.replace(/\s+/g, ' '), /out of date.*install --agent claude/)

  succeeded(repo.ccg('install', '--agent', 'claude'))
  assert.equal(repo.read(file).match(/claude (stop|halt)/g), ['claude stop'])
  succeeded(repo.ccg('uninstall'))
  assert.equal(JSON.parse(repo.read(file)), { hooks: { Stop: [{ hooks: [mine] }] }, model: 'opus' })
})

test('--local touches no tracked file and leaves nothing to commit', async () => {
  const repo = createRepo({ files: { '.claude/settings.json': '{}\n', '.gemini/settings.json': '{}\n' } })
  const excluded = repo.read('.git/info/exclude')
  const { stdout } = succeeded(repo.ccg('install', '--local', ...ALL))
  assert.match(stdout.replace(/\s+/g, ' '), 'MCP entry in .gemini/settings.json: it is tracked')
  assert.is(repo.git('status', '--porcelain'), '')
  assert.match(repo.read('.claude/settings.local.json'), 'claude before-tool')
  assert.ok((await agentIn(repo, 'codex').shell('git commit -n')).block)
  succeeded(repo.ccg('uninstall'))
  assert.equal([status(repo), repo.read('.git/info/exclude')], ['', excluded])
})

test('the committed entries do nothing for a teammate without the guard', async () => {
  const repo = repoWithAgent('claude')
  repo.git('clone', '-q', '.', '../theirs')
  const { status, stderr, json } = await agentIn(repo.at('../theirs'), 'claude').shell('git commit -n')
  assert.equal([status, stderr, json], [0, '', {}])
})

test('a wrong name or a broken file is refused, and nothing is lost', () => {
  const broken = '{\n  "env": { "TOKEN": hunter2 }\n}\n'
  const repo = createRepo({ files: { '.claude/settings.json': broken, '.codex/hooks.json': '{"hooks":{"Stop":1}}' } })
  assert.match(repo.ccg('install', '--agent', 'cluade').stderr, /expected one of.*claude/s)
  assert.not(repo.exists('.git/ccg'))
  const { status, stderr } = repo.ccg('install', '--agent', 'claude')
  assert.equal([status, repo.read('.claude/settings.json')], [2, broken])
  assert.match(stderr, 'settings.json:2 is not valid JSON')
  assert.not.match(stderr, 'hunter2')
  assert.match(repo.ccg('install', '--agent', 'codex').stderr, '/hooks/Stop must be array')
})

test.run()
