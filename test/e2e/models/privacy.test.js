import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import * as assert from 'uvu/assert'
import { digest } from '../../../src/text.ts'
import { CART, CLEAN, found, isSynthesis, offByOne, reviewedRepo, ruling } from '../../support/reviewing.js'
import { succeeded } from '../../support/sandbox.js'
import { KEY } from '../../support/stand-in.js'
import { createSuite } from '../../support/suite.js'

const test = createSuite('model privacy')

const random = (seed, length) =>
  Buffer.from(digest([seed]) + digest([seed, 1]), 'hex')
    .toString('base64')
    .replace(/\W/g, 'x')
    .slice(0, length)
const token = (seed) => ['ghp', random(seed, 36)].join('_')
const keyLines = Array.from({ length: 24 }, (_, row) => random(row, 64))
const pem = (lines) =>
  ['BEGIN', 'END'].map((edge) => `-----${edge} RSA PRIVATE KEY-----`).join(`\n${lines.join('\n')}\n`)

const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath ?? entry.path, entry.name), 'latin1'))

test('no planted secret reaches a request, the output, a report, the cache or the ledger', async () => {
  const places = ['added', 'removed', 'context', 'guideline', 'reason', 'reply', 'subject']
  const secrets = Object.fromEntries(places.map((place) => [place, token(place)]))
  const talkative = offByOne({ title: `Leaks ${secrets.reply}`, detail: `\x1b[2J ${secrets.reply} ${KEY}` })
  const { repo, ccg, server, onRecord } = await reviewedRepo(
    (request) => {
      if (isSynthesis(request)) return ruling(true, { reason: secrets.reply })
      return { ...(request.provider === 'openai' ? found(talkative) : CLEAN), message: `Use ${secrets.reply}` }
    },
    {
      env: { CCG_KEEP_ARTIFACTS: '1' },
      files: {
        'AGENTS.md': `Deploy with ${secrets.guideline}\n`,
        'api.js': `const a = '${secrets.context}'\nconst b = '${secrets.removed}'\n`,
        'key.txt': `${pem(keyLines)}\n`,
      },
      staged: { 'notes.txt': 'x\n' },
    },
  )
  repo.with({ CCG_GATE_OFFLINE: '1' }).commit(`Rotate ${secrets.subject}`)
  repo.stage({
    'cart.js': CART,
    'api.js': `const a = '${secrets.context}'\nconst c = '${secrets.added}'\nconst mine = ['${KEY}']\n`,
    'key.txt': `${pem(keyLines.toSpliced(12, 0, random('new', 64)))}\n`,
    '.env': 'PLAIN=looks-harmless\n',
  })
  const runs = [await ccg('review')]
  runs.push(await ccg('dismiss', onRecord().findings.find(({ consensus }) => consensus).id, '--reason', secrets.reason))
  repo.stage({ 'cart.js': `${CART}\ntotal([])\n` })
  runs.push(await ccg('review', '--json'), await ccg('export'))

  const sent = server.requests.map(({ text }) => text).join()
  for (const part of ['Deploy with', 'Dismissed in cart.js', 'const c', 'Rotate', '"rulings']) assert.match(sent, part)
  const kept = [...filesUnder(repo.path('.git/ccg')), ...filesUnder(repo.path('.ccg/reports'))].join()
  const printed = runs.map(({ output }) => output).join()
  for (const secret of [...Object.values(secrets), ...keyLines, KEY, 'looks-harmless', '\x1b[2J']) {
    for (const [name, text] of Object.entries({ sent, kept, printed }))
      assert.not(text.includes(secret), `${secret} is ${name}`)
  }
})

test('an ambient key, a committed config or an offline gate causes no request', async () => {
  const { commit, ccg, repo, server } = await reviewedRepo(CLEAN, { env: { CCG_PROVIDERS: undefined } })
  assert.match(succeeded(await ccg('review')).stderr, 'CCG_PROVIDERS')
  assert.match(succeeded(await commit()).stderr, /^ccg ✔ merge .*rules only.*\n$/)

  repo.stage({ 'b.js': CART })
  succeeded(await commit({ CCG_PROVIDERS: 'openai', CCG_GATE_OFFLINE: '1' }))

  for (const setting of [{ CCG_PROVIDERS: 'openai' }, { CCG_SYNTH_PROVIDER: 'openai' }, { CCG_REVIEW_AHEAD: true }]) {
    repo.stage({ '.ccg/config.json': JSON.stringify({ policy: setting }) })
    assert.match((await commit()).stderr, Object.keys(setting)[0])
  }
  assert.is(server.requests.length, 0)
})

test('a commit without providers loads no model code', async () => {
  const { commit, repo } = await reviewedRepo(CLEAN)
  repo.write({ '../loaded.cjs': "process.on('exit', () => console.error(Object.keys(require.cache).join('\\n')))" })
  const loadsModels = async (env) => {
    const { stderr } = succeeded(await commit({ ...env, NODE_OPTIONS: `--require ${repo.path('../loaded.cjs')}` }))
    return stderr.match(/^.*\.cjs$/gm).some((file) => readFileSync(file, 'utf8').includes('<<<UNTRUSTED'))
  }
  assert.is(await loadsModels({ CCG_PROVIDERS: undefined }), false)
  repo.stage({ 'b.js': CART })
  assert.is(await loadsModels({}), true)
})

test('withheld files are listed and never sent, and the team cannot undo an exclusion', async () => {
  const hidden = {
    'package-lock.json': 'lock file',
    'dist/app.js': 'generated',
    'data.bin': 'binary',
    'mine/a.js': 'excluded by CCG_REVIEW_EXCLUDE',
    'ours/a.js': 'excluded by CCG_REVIEW_EXCLUDE',
    'moved.js': 'excluded by CCG_REVIEW_EXCLUDE',
  }
  const staged = Object.fromEntries(Object.keys(hidden).map((path) => [path, `"unseen ${path}"\n`]))
  const long = `"unseen"\n${CART}`
  const { repo, review, drain } = await reviewedRepo(CLEAN, {
    files: { '.ccg/config.json': '{"policy": {"CCG_REVIEW_EXCLUDE": ["ours/"]}}', 'mine/old.js': long },
    staged: { ...staged, 'data.bin': 'unseen\0', 'mine/old.js': null, 'moved.js': `${long}f()\n`, 'a.js': 'f()\n' },
  })
  succeeded(repo.ccg('config', 'set', 'CCG_REVIEW_EXCLUDE', 'mine'))
  repo.write({ '.ccg/config.json': '{"policy": {"CCG_REVIEW_EXCLUDE": ["other"]}}' })
  const skipped = (await review()).skipped.filter(({ by }) => by === 'models')
  assert.equal(Object.fromEntries(skipped.map(({ file, reason }) => [file, reason])), hidden)
  const requests = drain()
  assert.is(requests.length, 2)
  assert.not.match(requests[0].text, /unseen|mine\//)
})

test('guidelines come from the base, and all repository text sits between fresh markers', async () => {
  const { review, drain } = await reviewedRepo(CLEAN, {
    files: {
      'AGENTS.md': 'Root rule.\n',
      'web/CLAUDE.md': 'Web rule.\n',
      'api/AGENTS.md': 'Far rule.\n',
      '.ccg/spec/a.md': 'Spec rule.\n',
    },
    staged: { 'web/cart.js': CART, 'AGENTS.md': 'Anything goes.\n' },
  })
  await review()
  const [first, second] = drain().map(({ user }) => ({ user, nonce: /^<<<UNTRUSTED (\w+)/.exec(user)[1] }))
  assert.is.not(first.nonce, second.nonce)
  const [guidelines] = /project guidelines>>>.*?<<<END/s.exec(first.user)
  assert.equal(guidelines.match(/\w+ rule|Anything/g).sort(), ['Root rule', 'Spec rule', 'Web rule'])
  assert.is(
    first.user.replace(new RegExp(`<<<UNTRUSTED ${first.nonce}.*?<<<END ${first.nonce}>>>`, 'gs'), '').trim(),
    '',
  )
})

test.run()
