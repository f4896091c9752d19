import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs'
import * as assert from 'uvu/assert'
import { agentIn, repoWithAgent } from '../../support/agent.js'
import { withServer } from '../../support/mcp.js'
import { npmLock, osvStandIn } from '../../support/osv.js'
import { TOKEN } from '../../support/samples.js'
import { cli, createRepo, scratch } from '../../support/sandbox.js'
import { standIn } from '../../support/stand-in.js'
import { createSuite } from '../../support/suite.js'

const test = createSuite('mcp: reading')
const SHOP = {
  'package.json': '{ "scripts": { "test": "node --test" } }\n',
  'src/price.js': '/** In cents. */\nexport function price(item) {\n\t// TODO: taxes\n\treturn item.cents\n}\n',
  'src/cart.js':
    "import fs from 'node:fs'\nimport { price as cost } from './price.js'\nexport const total = (items) => cost(items[0])\n",
  'test/cart.test.js':
    "import test from 'node:test'\nimport { total } from '../src/cart.js'\ntest('adds', () => total([]))\n",
  'vendor/lib.js': 'function vendoredThing() {}\n',
  'src/hidden.js': '// ccc:skip\nexport function withdrawn() {}\nexport const shown = 1\n',
}
const assertAnswers = async (tools, rows) => {
  for (const [name, args, pattern] of rows)
    assert.match(await tools.call(name, args), pattern, `${name}: ${await tools.call(name, args)}`)
}

test('the map tools answer, page and suggest', () =>
  withServer(createRepo({ files: SHOP }), async (tools) => {
    await assertAnswers(tools, [
      [
        'index',
        { limit: 1 },
        /^4 files mapped; skipped: 1 vendored.*\nsrc\/cart\.js .*\nShown 1-1 of 4\. For more: offset 1\.$/,
      ],
      ['index', { offset: 3 }, /\.\ntest\/cart\.test\.js {2}3 lines, 1 definition$/],
      ['find', { query: 'PRI' }, /^src\/price\.js\n {2}h\w{14} 2-5 export function price\(item\)$/],
      ['find', { query: 'prcie' }, /Did you mean price\?/],
      ['find', { query: 'vendoredThing' }, /No definition.*vendor\/lib\.js\n {2}1: function/s],
      ['find', { query: 'withdrawn' }, /No definition.*hidden\.js\n {2}2: export/s],
      ['find', { query: '--test', kind: 'text' }, /^package\.json\n {2}1: /],
      ['references', { symbol: await tools.handle('price') }, /2 references in 1 file.*3 call in total: export const/s],
      ['file', { path: 'src/cart.js', calls: true }, /total.*\n {2}calls price/],
      ['file', { path: 'src/price.js', lines: '3-4' }, /^3\t\t\/\/ TODO: taxes\n4\t\treturn item\.cents$/],
      [
        'dependencies',
        { path: 'src/cart.js' },
        /Imports:\n {2}src\/price\.js\nPackages:\n {2}node:fs\nImported by:\n {2}test/,
      ],
      ['notes', { marker: 'todo' }, /^src\/price\.js\n {2}3 TODO taxes$/],
    ])
    await tools.refuses('file', { path: 'cart.js' }, /Did you mean src\/cart\.js\?/)
    await tools.refuses('find', { query: 'a', limit: 0 }, /limit/)
    await tools.refuses('find', { query: 'a', kinds: 'type' }, /kinds/)
  }))

test('the report tools follow a change, and leave no scratch files', async () => {
  const services = JSON.stringify({ services: { pricing: ['src/price.js'], checkout: ['src/cart.js'] } })
  const repo = createRepo({
    files: { ...SHOP, '.ccg/map.json': services, 'package-lock.json': npmLock({ left: '1.0.0' }) },
  })
  const nested = `${'if (req) {'.repeat(6)}eval(req.query.code)${'}'.repeat(6)}`
  repo.write({
    'src/price.js': `export function price(item, tax) {\n  return item.cents\n}\nexport function run(req) {${nested}}\n`,
    'package-lock.json': npmLock({ left: '1.1.0' }),
  })
  await withServer(repo, async (tools) => {
    await assertAnswers(tools, [
      ['changes', {}, /signature function price; was .*tested: yes; used at src\/cart\.js/],
      ['changes', { scope: 'staged' }, /0 symbols in 0 files/],
      ['test_triggers', {}, /^Run:\n.*No test reaches:\n {2}src\/price\.js:4 run/s],
      ['test_targets', {}, /src\/price\.js:4 run/],
      ['lints', { rule: 'nesting' }, /^nesting src\/price\.js:4 run/],
      ['hot', { view: 'most_complex' }, /7 src\/price\.js:4 run/],
      ['insights', {}, /Lints:\n.*1 nesting/s],
      ['services', { service: 'pricing' }, /checkout -> pricing: 1 call\n {2}src\/cart\.js:3 total -> price/],
      ['security', {}, /^1 finding.*src\/price\.js:4/s],
      ['deps', {}, /upgraded left 1\.0\.0 to 1\.1\.0/],
      ['pr_summary', {}, /## Removed, renamed or with a new signature\n\n- price in.*## Dependencies/s],
      ['review', {}, /^review \w+: discuss.*rules only\n.*medium src\/price\.js:4/s],
      ['review_history', { path: 'src' }, /review \w+: discuss/],
    ])
    await tools.refuses('changes', { base: '--output=x' }, /no commit/)
    const ours = readdirSync(repo.env.TMPDIR).filter((name) => name.startsWith('ccg-'))
    assert.equal(
      ours.flatMap((name) => readdirSync(`${repo.env.TMPDIR}/${name}`)),
      [],
    )
  })
})

test('an answer shows every edit made before the call', async () => {
  const repo = createRepo({ files: { ...SHOP, '.gitignore': 'later/\n' } })
  await withServer(repo, async (tools) => {
    const where = async (query) => (await tools.call('find', { query })).split('\n')[0]
    const define = async (path, name) => {
      repo.write({ [path]: `function ${name}() {}\n` })
      assert.is(await where(name), path)
    }
    for (let round = 0; round < 5; round++) await define('src/price.js', `round${round}`)
    mkdirSync(repo.path('new/empty'), { recursive: true })
    await where('total')
    await define('new/empty/a.js', 'inEmpty')
    rmSync(repo.path('new'), { recursive: true })
    await define('new/empty/a.js', 'remade')
    await define('new/empty/a.js', 'remadeAgain')
    renameSync(repo.path('new'), repo.path('moved'))
    assert.is(await where('remadeAgain'), 'moved/empty/a.js')
    await define('moved/empty/a.js', 'afterMove')
    repo.write({ 'later/a.js': 'function ignored() {}\n' })
    assert.match(await where('ignored'), 'No definition')
    repo.write({ '.gitignore': '' })
    assert.is(await where('ignored'), 'later/a.js')
    await define('later/a.js', 'noLongerIgnored')
    repo.git('checkout', '--', 'src')
    assert.is(await where('price'), 'src/price.js')
  })
})

test('secrets, ignored files and what lies outside stay unread', async () => {
  const long = `use(${"'x', ".repeat(14)}'${TOKEN}'${", 'y'".repeat(40)})`
  const repo = createRepo({
    files: {
      '.gitignore': 'private.js\n',
      '.env': 'A=classified\n',
      'a.js': `function use() {}\n${long} // \x1b[2J\n`,
      'sub/b.js': '',
    },
  })
  const outside = repo.at(scratch())
  outside.write({ 'b.js': 'function classified() {} // TODO classified\n' })
  repo.write({ 'private.js': 'function classified() {}\n' })
  symlinkSync(outside.path('b.js'), repo.path('link.js'))
  rmSync(repo.path('sub'), { recursive: true })
  symlinkSync(outside.root, repo.path('sub'))
  await withServer(repo, async (tools) => {
    for (const path of ['.env', 'private.js', 'link.js', 'sub/b.js', '.git/config', outside.path('b.js')]) {
      await tools.refuses('file', { path, lines: '1-' }, /off limits|no file here|outside/)
    }
    assert.is(await tools.call('find', { query: 'classified' }), 'No definition matches classified.')
    assert.not.match(await tools.call('notes'), 'classified')
    assert.is(await tools.call('find', { query: TOKEN.slice(0, 12), kind: 'text' }), 'No file holds that text.')
    for (const answer of [
      await tools.call('references', { symbol: 'use' }),
      await tools.call('file', { path: 'a.js', lines: '2' }),
    ]) {
      assert.match(answer, '[REDACTED]')
      assert.not.ok(answer.includes(TOKEN.slice(0, 8)) || answer.includes('\x1b'))
    }
  })
})

test('nothing leaves the machine until the user has chosen so', async () => {
  const [models, osv] = [await standIn({ findings: [] }), await osvStandIn()]
  const files = { ...SHOP, 'package-lock.json': npmLock({ left: '1.0.0' }) }
  const repo = createRepo({ files }).with({ ...models.reach('deepseek'), ...osv.env })
  repo.stage({ 'src/price.js': 'export const price = (item) => item.euros\n' })
  await withServer(repo, async (tools) => {
    assert.match(await tools.call('review'), /rules only$/)
    repo.write({ 'src/later.js': 'export const later = 1\n' })
    assert.match(await tools.call('review'), 'Unstaged edits were NOT reviewed')
    await tools.refuses('vulnerabilities', {}, /config set CCG_AUDIT_BY_AGENTS on/)
    assert.equal([models.requests.length, osv.batches.length], [0, 0])
    repo.ccg('config', 'set', 'CCG_PROVIDERS', 'deepseek')
    repo.ccg('config', 'set', 'CCG_AUDIT_BY_AGENTS', 'on')
    assert.match(await tools.call('review'), 'rules + 1 model')
    assert.match(await tools.call('vulnerabilities'), 'passed: 0 vulnerabilities in 1 package version')
  })
  await Promise.all([models.close(), osv.close()])
})

test('stdout carries only the protocol, and the server ends with its input', () => {
  const repo = createRepo({ files: SHOP })
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } }
  const requests = [
    { id: 1, method: 'initialize', params },
    { id: 2, method: 'tools/call', params: { name: 'find', arguments: { query: 'price' } } },
  ]
  const input = ['not json', ...requests.map((each) => JSON.stringify({ jsonrpc: '2.0', ...each })), ''].join('\n')
  const { status, stdout } = repo.at(scratch()).run(process.execPath, [cli, 'mcp', repo.root], { input })
  const answers = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  assert.is(status, 0)
  assert.match(answers.at(-1).result.content[0].text, 'src/price.js')
})

test('no hook loads the server or its SDK', async () => {
  const plain = repoWithAgent('claude', SHOP)
  const log = plain.path('../opened')
  plain.write({
    '../spy.cjs': `const fs = require('fs'), read = fs.readFileSync
      fs.readFileSync = (path, ...rest) => (/\\.cjs$/.test(path) && fs.appendFileSync('${log}', path + '\\n'), read(path, ...rest))`,
  })
  const repo = plain.with({ NODE_OPTIONS: `--require ${plain.path('../spy.cjs')}` })
  const loadsServer = () =>
    readFileSync(log, 'utf8')
      .trim()
      .split('\n')
      .some((path) =>
        /modelcontextprotocol|ZodError|edit-journal|Content-Security-Policy/.test(readFileSync(path, 'utf8')),
      )
  repo.addRemote()
  repo.commit('Change the price', { 'src/price.js': 'export const price = (item, tax = 0) => item.cents\n' })
  repo.git('push', '-q', 'origin', 'main')
  await agentIn(repo, 'claude').write('notes.txt', 'x')
  assert.not.ok(loadsServer())
  repo.run('git', ['ccg', 'mcp'], { input: '' })
  assert.ok(loadsServer())
})

test.run()
