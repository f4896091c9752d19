import * as assert from 'uvu/assert'
import { scanCommits } from '../../../src/review/rules/scan-commits.ts'
import { ALPHABETS, privateKey, randomText } from '../../support/random-text.js'
import { outline, reviewEdit, reviewStaged, workspaceOf } from '../../support/rules.js'
import { FAULTY, numbered, OTHER_TOKEN, TOKEN } from '../../support/samples.js'
import { createRepo } from '../../support/sandbox.js'
import { createSuite } from '../../support/suite.js'

const test = createSuite('secret and sensitive-file rules')

test('a finding names the place, keeps its id when lines move, and never holds the secret', async () => {
  const first = await reviewEdit({}, { 'a.js': FAULTY })
  const moved = await reviewEdit({ 'a.js': numbered(3) }, { 'a.js': `${numbered(3)}  use('${TOKEN}')\n` })
  const other = await reviewEdit({}, { 'a.js': `use('${OTHER_TOKEN}')` })
  assert.equal(outline(moved), ['a.js:4 secret critical'])
  assert.is(moved.findings[0].id, first.findings[0].id)
  assert.is.not(other.findings[0].id, first.findings[0].id)
  assert.not.match(JSON.stringify(first), TOKEN.slice(4, 12))
})

test('a secret that was there already is not blamed, but its replacement is', async () => {
  const key = privateKey()
  const before = {
    'crlf.js': FAULTY,
    'old.js': `${numbered(20)}${FAULTY}`,
    'gone.js': `${FAULTY}x`,
    'indent.txt': key,
    'rotated.txt': key,
  }
  const after = {
    'crlf.js': `  ${FAULTY.replace('\n', '\r\n')}use('${OTHER_TOKEN}')`,
    'old.js': null,
    'new.js': before['old.js'],
    'gone.js': 'x',
    'indent.txt': key.replace(/^/gm, '  '),
    'rotated.txt': privateKey('new'),
  }
  assert.equal(outline(await reviewEdit(before, after)), ['crlf.js:2 secret critical', 'rotated.txt:1 secret critical'])
})

test('allow markers silence their own line only', async () => {
  const lines = ['ccg:allow', 'gitleaks:allow', 'pragma: allowlist secret'].map((marker) => `${TOKEN} # ${marker}`)
  const text = [...lines, '# pragma: allowlist nextline secret', TOKEN, OTHER_TOKEN].join('\n')
  assert.equal(outline(await reviewEdit({}, { 'a.py': text })), ['a.py:6 secret critical'])
})

test("in tests, only a vendor's token blocks", async () => {
  const text = `secret = "${randomText(32)}"\n${privateKey()}${TOKEN}\n`
  assert.equal(outline(await reviewEdit({}, { 'app.py': text, 'tests/a.py': text }, { CCG_RULES_OFF: 'syntax' })), [
    'app.py:1 secret high',
    'app.py:10 secret critical',
    'app.py:2 secret critical',
    'tests/a.py:1 secret medium',
    'tests/a.py:10 secret critical',
    'tests/a.py:2 secret medium',
  ])
})

test('a name that only sounds like an example earns no leniency', async () => {
  const text = `secret = "${randomText(32)}"\n`
  const paths = ['app/src/main/java/com/example/demo/App.java', 'deps.ts', 'sample_rate.py']
  const report = await reviewEdit({}, Object.fromEntries(paths.map((path) => [path, text])))
  assert.equal(
    outline(report),
    paths.map((path) => `${path}:1 secret high`),
  )
})

test('a NUL, UTF-16 or the end of a very long line hides nothing', async () => {
  const after = {
    'nul.js': `\0\n${FAULTY}`,
    'wide.ps1': Buffer.from(`\ufeff\r\n${FAULTY}`, 'utf16le'),
    'long.js': `\n${'x '.repeat(1_500_000)}${TOKEN}`,
  }
  assert.equal(
    outline(await reviewEdit({}, after)),
    ['long.js:2', 'nul.js:2', 'wide.ps1:2'].map((place) => `${place} secret critical`),
  )
})

test('a flood of weak suspects is reported, and does not crowd out a token', async () => {
  const weak = Array.from({ length: 1100 }, (_, i) => `key = "${randomText(24, i)}"\n`).join('')
  const { findings, skipped } = await reviewEdit({}, { 'a.py': weak + TOKEN })
  assert.is(findings[0].severity, 'critical')
  assert.match(skipped[0].reason, /first 1000/)
})

test('sensitive files block when they arrive, unless they are meant to be shared', async () => {
  const certificate = privateKey().replaceAll('RSA PRIVATE KEY', 'CERTIFICATE')
  const before = { 'old/.env': 'A=1\n', 'mv/.env.example': 'PASSWORD=moved\n' }
  const after = {
    '.env': 'DB_PASS=b\n',
    'api/.ENV.Production': 'API_KEY=c\n',
    'store.p12': '\0\x01',
    'mv/.env.example': null,
    'mv/.env': 'PASSWORD=moved\n',
    '.env.development': 'D=1\n',
    'test/fixtures/.env': 'E=1\n',
    'old/.env': 'A=2\n',
    '.env.example': 'F=\n',
    'empty/.env': '',
    'ca.pem': certificate,
    'ca.key': certificate,
    'id_rsa.pub': 'ssh-rsa AAAA',
    'sops/.env': 'G=ENC[AES256_GCM,data:x]\n',
    'src/.env.d.ts': 'export {}\n',
  }
  assert.equal(
    outline(await reviewEdit(before, after)).map((line) => line.replace(':1 sensitive-file', '')),
    [
      '.env.development medium',
      '.env high',
      'api/.ENV.Production high',
      'mv/.env high',
      'store.p12 high',
      'test/fixtures/.env medium',
    ],
  )
})

test('an environment file blocks once it sets a credential, however weak', async () => {
  const plain = 'COMPOSE_PROJECT_NAME=shop\r\nTOKEN_TTL=3600\nAUTH_URL=https://id.acme.io\nSECRET=\nPASS=${PASS}\n'
  const weak = `${plain}export DB_PASSWORD="postgres" # local\n`
  const after = {
    'plain/.env': `${plain}KEYCLOAK_REALM=shop\nAUTH_MODE=oidc\nIMAGE_TAG=${randomText(40)}\n`,
    'pin/.env': 'PASSWORD=1234\n',
    'weak/.env': weak,
    'url/.env': `DB=postgres:${'//'}app:app@db/app\n`,
    'random/.env': `MAPS=${randomText(32)}\n`,
    'gains/.env': `A=1\n${weak}`,
    'had/.env': 'PASSWORD=new\n',
  }
  assert.equal(outline(await reviewEdit({ 'gains/.env': 'A=1\n', 'had/.env': 'PASSWORD=old\n' }, after)), [
    'gains/.env:1 sensitive-file high',
    'pin/.env:1 sensitive-file high',
    'plain/.env:1 sensitive-file medium',
    'random/.env:1 sensitive-file high',
    'url/.env:1 sensitive-file high',
    'weak/.env:1 sensitive-file high',
  ])
})

test("in a lock file a package's digest passes, and a token in its URL does not", async () => {
  const digest = randomText(40, 1, ALPHABETS.hex)
  const lock = `  FirebaseAuth: ${digest}\n  url: https://pods.acme.io/a?token=${randomText(40, 2, ALPHABETS.hex)}\n`
  assert.equal(outline(await reviewEdit({}, { 'Podfile.lock': lock })), ['Podfile.lock:2 secret high'])
})

test('a file that cannot be read is listed as skipped when its content is new', async () => {
  const before = { 'gone.png': '\0gone', 'old.png': '\0moved' }
  const wide = Buffer.from('\ufeff{}', 'utf16le')
  const after = { 'gone.png': null, 'old.png': null, 'moved.png': '\0moved', 'a.zip': 'PK\0', 'wide.json': wide }
  const { skipped, findings } = await reviewEdit(before, after)
  assert.equal([skipped.map(({ file }) => file), findings], [['a.zip', 'wide.json'], []])
})

test('.gitleaksignore silences the line it names, and with a commit only in that commit', async () => {
  const repo = createRepo({ files: { 'first.txt': 'first\n' } })
  repo.commit('Leak', { 'a.js': FAULTY, 'b.js': FAULTY })
  const leak = repo.git('rev-parse', 'HEAD')
  const listed = `# Rotated\r\n${leak}:a.js:github-pat:1\r\n${leak}:c.js:github-pat:1\r\nd.js:github-pat:1\r\n`
  repo.stage({ '.gitleaksignore': listed, 'c.js': FAULTY, 'd.js': `${TOKEN}\n${OTHER_TOKEN}\n` })
  const staged = ['c.js:1 secret critical', 'd.js:2 secret critical']
  assert.equal(outline(await reviewStaged(repo)), staged)
  repo.commit('More')
  const found = []
  for await (const scan of scanCommits(await workspaceOf(repo), [repo.git('rev-parse', 'HEAD'), leak]))
    found.push(outline(scan))
  assert.equal(found, [staged, ['b.js:1 secret critical']])
})

test('a pushed commit gets the findings and patch id of its review, even if a later one removes the secret', async () => {
  const repo = createRepo({ files: { 'a.js': numbered(5) } })
  repo.stage({ 'a.js': numbered(5) + FAULTY, '.env': 'A=1\n', 'logo.png': '\0\x01' })
  const { findings, patchId } = await reviewStaged(repo)
  repo.commit('Leak')
  repo.commit('Remove', { 'a.js': numbered(5), '.env': null })
  const scans = []
  for await (const scan of scanCommits(await workspaceOf(repo), repo.git('rev-list', '-2', 'HEAD').split('\n')))
    scans.push(scan)
  assert.is(findings.length, 2)
  assert.equal(
    scans.map((scan) => scan.findings),
    [[], findings],
  )
  assert.is(scans[1].patchId, patchId)
})

test('the patch id ignores where lines are, but not their indentation or the bytes of a binary', async () => {
  const idOf = async (base, line) => (await reviewEdit({ a: base }, { a: base + line })).patchId
  assert.is(await idOf(numbered(3), 'new\n'), await idOf(numbered(9), 'new\n'))
  assert.is.not(await idOf(numbered(3), 'new\n'), await idOf(numbered(3), ' new\n'))
  assert.is.not(await idOf('', '\0a'), await idOf('', '\0b'))
})

test.run()
