import { statSync } from 'node:fs'
import { Ajv } from 'ajv'
import * as assert from 'uvu/assert'
import { cli, createRepo, succeeded } from '../support/sandbox.js'
import { createSuite } from '../support/suite.js'

const test = createSuite('ccg config')
const USER_FILE = '../home/.config/ccg/config'
const lookUp = (repo, name = 'CCG_GATE_DISCUSS') => Object.values(repo.json('config', 'get', name)).slice(1)

function refusal(repo, ...args) {
  const { status, stderr } = repo.ccg('config', ...args)
  assert.is(status, 2, stderr)
  return stderr
}

test('each source outranks the next', () => {
  const repo = createRepo()
  assert.equal(lookUp(repo), ['allow', 'default'])
  succeeded(repo.ccg('config', 'set', 'gate_discuss', 'Block'))
  assert.equal(lookUp(repo), ['block', 'user'])
  succeeded(repo.ccg('config', 'set', 'CCG_GATE_DISCUSS=allow', '--repo'))
  assert.equal(lookUp(repo), ['allow', 'repository'])
  succeeded(repo.ccg('config', 'set', 'CCG_GATE_DISCUSS', 'block', '--local'))
  assert.equal(lookUp(repo), ['block', 'personal'])
  assert.equal(lookUp(repo.with({ CCG_GATE_DISCUSS: 'allow' })), ['allow', 'environment'])
  assert.not.match(repo.git('status', '--porcelain', '-uall'), 'local')
  succeeded(repo.ccg('config', 'unset', 'CCG_GATE_DISCUSS', '--local'))
  assert.equal(lookUp(repo), ['allow', 'repository'])
})

test('a key comes from stdin into a private file, and is never shown', () => {
  const repo = createRepo()
  repo.write({ [USER_FILE]: '\uFEFF# mine\r\nexport ccg_no_report = "ON"\r\n\r\n' })
  succeeded(repo.run(process.execPath, [cli, 'config', 'set', 'DEEPSEEK_API_KEY'], { input: 'pa#ss word\n' }))
  assert.is(statSync(repo.path(USER_FILE)).mode & 0o777, 0o600)
  assert.is(repo.read(USER_FILE), `# mine\nexport ccg_no_report = "ON"\nDEEPSEEK_API_KEY='pa#ss word'\n`)
  assert.equal(lookUp(repo, 'CCG_NO_REPORT'), [true, 'user'])
  for (const args of [['list'], ['list', '--json'], ['get', 'DEEPSEEK_API_KEY']]) {
    assert.not.match(succeeded(repo.ccg('config', ...args)).output, 'pa#ss')
  }
})

test("a repository's files can name no provider, URL, key or folder", () => {
  const repo = createRepo()
  for (const name of ['CCG_PROVIDERS', 'CCG_OPENAI_BASE_URL', 'OPENAI_API_KEY', 'CCG_REPORT_DIR']) {
    assert.match(refusal(repo, 'set', name, 'x', '--repo'), 'personal setting')
    repo.write({ '.ccg/config.json': JSON.stringify({ policy: { [name]: 'openai' } }) })
    assert.match(refusal(repo, 'list'), `.ccg/config.json:1:12: ${name} is a personal setting`)
  }
})

test('a config saved with a BOM, CRLF, comments and trailing commas reads like a clean one, and keeps them', () => {
  const repo = createRepo()
  repo.write({ '.ccg/config.json': '\uFEFF{\r\n  // ours\r\n  "policy": { "CCG_GATE_DISCUSS": "Block", },\r\n}\r\n' })
  assert.equal(lookUp(repo), ['block', 'repository'])
  succeeded(repo.ccg('config', 'set', 'CCG_GATE_STRICT', 'enabled', '--repo'))
  assert.equal(lookUp(repo, 'CCG_GATE_STRICT'), [true, 'repository'])
  assert.match(repo.read('.ccg/config.json'), '// ours\r\n')
})

test('a mistake is named with its place and the nearest valid key', () => {
  const repo = createRepo()
  const MISTAKES = {
    '{\n  "polcy": {}\n}': /config\.json:2:3: unknown key "polcy"[\s\S]*Did you mean policy\?/,
    '{"policy": {\n"CCG_GATE_DISCUS": "block"}}': /:2:1: unknown key[\s\S]*Did you mean CCG_GATE_DISCUSS\?/,
    '{"policy": {"CCG_REVIEW": "perhaps"}}': /CCG_REVIEW in .*:1:13: expected on or off.*"perhaps"/,
    '{"policy": {': /:1:13: not valid JSON/,
    '[]': /the file must be an object, not an array/,
    '{"jobs": {"pre-commit": {"a": {"include": 1}}}}': /a\.include must be an? \w+ or an? \w+, not a number/,
    '{"CCG_REVIEW": false}': /:1:2: CCG_REVIEW belongs inside "policy"/,
  }
  for (const [text, message] of Object.entries(MISTAKES)) {
    repo.write({ '.ccg/config.json': text })
    assert.match(refusal(repo, 'list'), message)
  }
  repo.write({ '.ccg/config.json': null, [USER_FILE]: '\nCCG_REVEIW=off\n' })
  assert.match(refusal(repo, 'list'), /config:2: unknown setting CCG_REVEIW[\s\S]*Did you mean CCG_REVIEW\?/)
})

test('a config saved as UTF-16 is named as such', () => {
  const repo = createRepo()
  for (const file of ['.ccg/config.json', USER_FILE]) {
    repo.write({ [file]: Buffer.from('\uFEFF\r\n', 'utf16le') })
    assert.match(refusal(repo, 'list'), /config(\.json)? is saved as UTF-16/)
    repo.write({ [file]: null })
  }
})

test('init writes a config that its own schema accepts, and never overwrites one', () => {
  const repo = createRepo()
  succeeded(repo.ccg('config', 'set', 'CCG_GATE_STRICT', 'on', '--repo'))
  const written = repo.read('.ccg/config.json')
  succeeded(repo.ccg('config', 'init'))
  assert.is(repo.read('.ccg/config.json'), written)
  const validate = new Ajv({ strict: false }).compile(JSON.parse(repo.read('.ccg/config.schema.json')))
  assert.ok(validate(JSON.parse(written)))
  assert.not(validate({ policy: { CCG_GATE_STRICT: 'perhaps' } }))
})

test('set, unset and init answer --json', () => {
  const repo = createRepo()
  const { value, source, file } = repo.json('config', 'set', 'CCG_GATE_DISCUSS', 'block', '--repo')
  assert.equal([value, source, file], ['block', 'repository', repo.json('config', 'init').file])
  assert.is(repo.json('config', 'unset', 'CCG_GATE_DISCUSS', '--repo').source, 'default')
  const key = repo.json('config', 'set', 'DEEPSEEK_API_KEY', 'not-a-real-key')
  assert.equal([key.value, key.recipients.length], ['(hidden)', 1])
})

test('edit opens the editor and checks the result, outside a repository too', () => {
  const outside = createRepo().at('../home')
  succeeded(outside.with({ GIT_EDITOR: 'echo CCG_NO_CACHE=1 >>' }).ccg('config', 'edit'))
  assert.equal(lookUp(outside, 'CCG_NO_CACHE'), [true, 'user'])
  assert.match(refusal(outside.with({ GIT_EDITOR: 'echo nonsense >>' }), 'edit'), 'expected KEY=value')
})

test.run()
