import * as assert from 'uvu/assert'
import { npmLock, osvStandIn } from '../support/osv.js'
import { cli, createRepo, guardedRepo, succeeded } from '../support/sandbox.js'
import { createSuite } from '../support/suite.js'

const test = createSuite('deps and audit')
const LOCK = 'package-lock.json'

const summary = ({ changes }) =>
  changes.map(({ name, kind, from = '', to = '', direct }) => `${name}${direct ? '!' : ''} ${kind} ${from}>${to}`)

async function audit(repo, osv, ...args) {
  const result = await repo.with(osv.env).start(process.execPath, [cli, 'audit', ...args])
  return args.includes('--json') ? { ...JSON.parse(result.stdout), exit: result.status } : result
}

const affected = (name, ...fixes) => [
  {
    package: { ecosystem: 'npm', name },
    ranges: [{ type: 'SEMVER', events: fixes.flatMap((fixed) => [{ introduced: '0' }, { fixed }]) }],
  },
]
const KNOWN = {
  'a@1.2.0': [
    {
      id: 'OTHER-1',
      aliases: ['CVE-1'],
      severity: [{ type: 'CVSS_V3', score: 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H' }],
    },
    {
      id: 'GHSA-1',
      aliases: ['CVE-1'],
      summary: 'Bad \u001b[2Jthing',
      affected: [...affected('a', '0.9.0', '2.0.1', '1.10.0'), ...affected('z', '1.3.0')],
    },
    { id: 'GHSA-2', database_specific: { severity: 'MODERATE' } },
    { id: 'GHSA-3', withdrawn: '2024-01-01T00:00:00Z' },
  ],
}

test('deps names each kind of change, in every lock file of a branch', () => {
  const before = npmLock({ up: '1.9.0', down: '2.0.0', gone: '1.0.0', deep: '1.0.0', swap: '1.0.0' }, [
    'up',
    'down',
    'gone',
  ])
  const repo = createRepo({ files: { [LOCK]: before, 'api/requirements.txt': 'a==1.0\n' } })
  repo.git('checkout', '-qb', 'topic')
  const swap = { version: '1.0.0', resolved: `git+https://me:pw@example.com/swap.git#${'b'.repeat(40)}` }
  repo.commit('Bump', {
    [LOCK]: npmLock({ up: '1.10.0', down: '1.0.0', deep: '1.0.1', fresh: '1.0.0', swap }, ['up', 'down', 'fresh']),
  })
  repo.write({ 'api/requirements.txt': '\ufeffA==1.1\r\n' })
  assert.equal(summary(repo.json('deps')), [
    'a! upgraded 1.0>1.1',
    'down! downgraded 2.0.0>1.0.0',
    'fresh! added >1.0.0',
    'gone! removed 1.0.0>',
    'up! upgraded 1.9.0>1.10.0',
    'deep upgraded 1.0.0>1.0.1',
    'swap changed 1.0.0>1.0.0 (git:bbbbbbb)',
  ])
  assert.equal(summary(repo.at('api').json('deps', '.')), ['a! upgraded 1.0>1.1'])
  assert.match(succeeded(repo.ccg('deps', '--staged')).stdout, 'No locked dependency changed since HEAD.')
  assert.is(repo.ccg('deps', '--base', 'nowhere').status, 2)
  assert.is(repo.ccg('deps', 'nowhere').status, 2)
})

test('a change of package manager shows only what really moved', () => {
  const repo = createRepo({ files: { 'yarn.lock': 'a@1:\n  version "1.0.0"\nb@1:\n  version "1.0.0"\n' } })
  repo.write({ 'yarn.lock': null, [LOCK]: npmLock({ a: '1.0.0', b: '1.1.0' }, []) })
  assert.equal(summary(repo.json('deps')), ['b upgraded 1.0.0>1.1.0'])
})

test('a lock file that cannot be read is not checked, and nothing counts as removed', () => {
  const repo = createRepo({ files: { [LOCK]: npmLock({ a: '1.0.0' }) } })
  repo.write({
    [LOCK]: '{"lockfileVersion": 3, "pack',
    'Gemfile.lock': 'GEM\n',
    'requirements.txt': Buffer.from('a==1', 'utf16le'),
  })
  const { status, stdout } = repo.ccg('deps', '--json')
  assert.is(status, 3)
  assert.equal(JSON.parse(stdout).changes, [])
  assert.equal(
    JSON.parse(stdout).notChecked.map(({ file }) => file),
    ['Gemfile.lock', LOCK, 'requirements.txt'],
  )
})

test('audit follows batches and pages, merges aliases, and then answers from its cache', async () => {
  const many = Object.fromEntries(Array.from({ length: 1100 }, (_, at) => [`p${at}`, '1.0.0']))
  const repo = createRepo({ files: { [LOCK]: npmLock({ ...many, a: '1.2.0' }, ['a']) } })
  const osv = await osvStandIn(KNOWN)
  const first = await audit(repo, osv, '--json')
  assert.equal([first.exit, first.checked, first.cached], [1, 1101, 0])
  assert.equal(
    first.vulnerabilities.map(({ id, aliases, severity, fixed, direct }) => [id, aliases, severity, fixed, direct]),
    [
      ['GHSA-1', ['CVE-1', 'OTHER-1'], 'critical', '1.10.0', true],
      ['GHSA-2', [], 'medium', undefined, true],
    ],
  )
  await osv.close()
  const again = await audit(repo, osv)
  assert.match(again.stdout, /fixed in 1\.10\.0.*2 vulnerabilities in 1,101 package versions/s)
  assert.not.match(again.stdout, '\u001b')
  assert.is((await audit(repo.with({ CCG_AUDIT_IGNORE: 'cve-1', CCG_AUDIT_LEVEL: 'high' }), osv)).status, 0)
  const offline = await audit(repo.with({ CCG_NO_CACHE: '1' }), osv)
  assert.is(offline.status, 3)
  assert.match(offline.stdout, /^Not checked: cannot reach 127\.0\.0\.1/)
})

test('the name of a private package is never sent', async () => {
  const inside = { version: '1.0.0', resolved: 'https://me:pw@npm.corp.example/inside/-/inside-1.0.0.tgz' }
  const repo = createRepo({
    files: {
      [LOCK]: npmLock({
        open: '1.0.0',
        '@corp/x': '1.0.0',
        'ours-ui': '1.0.0',
        inside,
        local: { version: '1.0.0', resolved: 'file:x.tgz' },
      }),
      '.npmrc': '@corp:registry=https://npm.corp.example\n',
      'go.mod': 'module m\nrequire x.io/open v1.0.0\nrequire git.corp.example/team/lib v1.0.0\n',
      'a/requirements.txt': '--extra-index-url https://py.corp.example/simple\nmaybe-ours==1.0\n',
      'b/requirements.txt': 'loose>=1\n',
      'c/packages.lock.json': '{"dependencies":{"net8.0":{"Corp.Core":{"type":"Direct","resolved":"1.0.0"}}}}',
      'c/NuGet.Config': '<packageSources><add key="c" value="https://nuget.corp.example/v3" /></packageSources>',
    },
  }).with({ GOPRIVATE: '*.corp.example', CCG_AUDIT_PRIVATE: 'ours-*' })
  const osv = await osvStandIn()
  const result = await audit(repo, osv, '--json')
  assert.equal([result.exit, result.leftOut.length, osv.names()], [0, 8, ['open', 'x.io/open']])
  assert.not.match(JSON.stringify(result), 'pw@')
  assert.ok(osv.batches[0].every(({ version }) => version === '1.0.0'))
  assert.is((await audit(repo, osv, 'a')).status, 3)
  await audit(repo.with({ CCG_AUDIT_MIRRORS: 'npm.corp.example' }), osv)
  assert.equal(osv.names(), ['inside', 'open', 'x.io/open'])
})

test('an answer that is not whole is never a pass', async () => {
  const repo = createRepo({ files: { [LOCK]: npmLock({ a: '1.2.0' }) } })
  const elsewhere = await osvStandIn()
  const replies = [
    (response) => response.end('<html>Sign in</html>'),
    (response) => response.end('{"results":[]}'),
    (response) => response.writeHead(307, { location: `${elsewhere.env.CCG_OSV_URL}/v1/querybatch` }).end(),
  ]
  for (const reply of replies)
    assert.is((await audit(repo, await osvStandIn(KNOWN, (_, response) => reply(response)))).status, 3)
  assert.equal(elsewhere.batches, [])

  const noDetails = await osvStandIn(KNOWN, ({ method }, response) => method === 'GET' && response.writeHead(404).end())
  const partial = await audit(repo, noDetails, '--json')
  assert.equal([partial.exit, partial.vulnerabilities[0].severity, partial.notChecked.length], [1, 'unrated', 1])
})

test('a committed file can neither name the service nor turn it on for pushes', () => {
  for (const policy of [
    { CCG_OSV_URL: 'http://127.0.0.1:1' },
    { CCG_AUDIT_ON_PUSH: true },
    { CCG_AUDIT_MIRRORS: ['x'] },
  ]) {
    assert.is(createRepo({ files: { '.ccg/config.json': JSON.stringify({ policy }) } }).ccg('audit').status, 2)
  }
})

test("a push shows the delta, and asks OSV only by the user's setting", async () => {
  const repo = guardedRepo({ files: { [LOCK]: npmLock({ a: '1.0.0', b: '1.0.0' }) } })
  repo.addRemote()
  const osv = await osvStandIn(KNOWN)
  const push = async (env) =>
    succeeded(await repo.with({ ...osv.env, ...env }).start('git', ['push', 'origin', 'main']))
  assert.match((await push()).stderr, /Dependencies.*2 added \(2 direct\)/s)
  assert.equal(osv.batches, [])
  repo.commit('Bump', { [LOCK]: npmLock({ a: '1.2.0', b: '1.0.0' }) })
  assert.match((await push({ CCG_AUDIT_ON_PUSH: '1' })).stderr, /↑ a +1\.0\.0 → 1\.2\.0.*a 1\.2\.0 +GHSA-1/s)
  assert.equal(osv.names(), ['a'])
})

test('a changed manifest with no lock file is not checked', () => {
  const repo = createRepo({ files: { 'locked/yarn.lock': '' } })
  repo.write({ 'package.json': '{"dependencies":{"a":"1"}}', 'locked/inner/package.json': '{}' })
  const { status, stdout } = repo.ccg('deps', '--json')
  assert.equal([status, JSON.parse(stdout).notChecked.map(({ file }) => file)], [3, ['package.json']])
})

test.run()
