import { chmodSync, readdirSync, rmSync, statSync, utimesSync } from 'node:fs'
import * as assert from 'uvu/assert'
import {
  beforeNode,
  bytesOf,
  CLEAN,
  diverged,
  MARKERS,
  OPEN,
  SAFE,
  together,
  unmergedPaths,
  withoutDriver,
} from '../../support/conflicts.js'
import { recorded } from '../../support/guard.js'
import { commitUnguarded, createRepo, succeeded } from '../../support/sandbox.js'
import { createSuite } from '../../support/suite.js'

const test = createSuite('merge driver')
const merge = (repo, ...flags) => repo.tryGit('merge', '--no-edit', ...flags, 'topic')
const mapSides = (sides, map) => Object.fromEntries(Object.entries(sides).map(([side, text]) => [side, map(text)]))

test('a safe conflict is committed, listed by post-merge and recorded', () => {
  const repo = diverged({ 'a.js': SAFE, 'package-lock.json': { theirs: '{}\n' } })
  const { stderr } = succeeded(merge(repo))
  assert.is(repo.read('a.js').trimEnd(), SAFE.theirs.trimEnd())
  assert.match(stderr, /resolved 1 file in this merge\n {2}a\.js/)
  assert.match(stderr, /package-lock\.json changed · run: npm install/)
  const [resolution] = recorded(repo, 'resolution')
  const [record] = recorded(repo, 'merge')
  assert.equal(record.resolved, [{ id: resolution.id, path: 'a.js' }])
  assert.is(record.commit, repo.git('rev-parse', 'HEAD'))
  assert.is(resolution.blobs.theirs, repo.git('rev-parse', 'topic:a.js'))
  assert.is(repo.git('status', '--porcelain'), '')
})

test('a held result that is only our side keeps its markers', () => {
  const sides = mapSides({ base: '1.0.0', ours: '1.2.0', theirs: '1.1.0' }, (version) => `${version}\n`)
  const repo = diverged({ VERSION: sides })
  assert.is(merge(repo.with({ CCG_MERGE_AUTO: 'hold' })).status, 1)
  assert.match(repo.read('VERSION'), MARKERS)
  repo.git('merge', '--abort')
  succeeded(merge(repo))
})

test('an open conflict has the markers and labels of plain git', () => {
  const repo = diverged({ 'a.js': OPEN })
  const plain = withoutDriver(repo)
  for (const steps of [
    ['merge', 'topic'],
    ['cherry-pick', 'topic'],
    ['rebase', 'topic'],
  ]) {
    for (const folder of [repo, plain]) assert.is(folder.tryGit(...steps).status, 1)
    assert.is(repo.read('a.js'), plain.read('a.js'))
    for (const folder of [repo, plain]) folder.git(steps[0], '--abort')
  }
})

// Bad merge 13: a driver that mishandled the base section left a rebase stuck.
for (const style of ['merge', 'diff3', 'zdiff3']) {
  test(`markers in ${style} style surround only what is left, and the rebase goes on`, () => {
    const repo = diverged(
      { 'a.js': together(SAFE, OPEN) },
      { shared: { '.gitattributes': '*.js conflict-marker-size=12\n' } },
    )
    repo.git('config', 'merge.conflictStyle', style)
    assert.is(repo.tryGit('rebase', 'topic').status, 1)
    const text = repo.read('a.js')
    assert.match(text, /^export const limit = 2 *\nexport const gap/)
    assert.match(text, /^<{12} HEAD\nexport const mode = 'careful'\n/m)
    assert.match(text, /^={12}\nexport const mode = 'fast'\n>{12} \w+ \(Our change\)\n$/m)
    assert.is(/^\|{12} parent of .*\nexport const mode = 'plain'\n/m.test(text), style !== 'merge')
    succeeded(repo.ccg('resolve', '--theirs'))
    succeeded(repo.with({ GIT_EDITOR: ':' }).tryGit('rebase', '--continue'))
    assert.match(repo.git('show', 'HEAD:a.js'), /limit = 2[^<]*'fast'$/)
  })
}

// Bad merge 14: a driver exited 0 with our side untouched.
const FAILURES = {
  'exits 0 having done nothing': (repo) => beforeNode(repo, 'exit 0'),
  crashes: (repo) => beforeNode(repo, 'exit 139'),
  'is killed': (repo) => beforeNode(repo, 'kill -9 $$'),
  'is killed with its shim': (repo) => beforeNode(repo, 'kill -9 $PPID $$'),
  'has an empty program': (repo) => repo.write({ '.git/ccg/runtime/dist/ccg.cjs': '' }),
  'has no program': (repo) => rmSync(repo.path('.git/ccg/runtime/dist'), { recursive: true }),
  'has an empty line merge': (repo) => repo.write({ '.git/ccg/runtime/hooks/line-merge': '' }),
  'has no shell library': (repo) => repo.write({ '.git/ccg/runtime/hooks/lib.sh': null }),
  'is gone altogether': (repo) => rmSync(repo.path('.git/ccg/runtime'), { recursive: true }),
  'has a broken setting': (repo) => repo.write({ '../home/.config/ccg/config': 'CCG_MERGE_NO_AI=perhaps\n' }),
}

test('a driver that dies before it has written anything stops the merge, and never leaves our side as the conflict', () => {
  const repo = diverged({ 'a.js': SAFE })
  repo.write({ '.git/ccg/runtime/hooks/line-merge': 'kill -9 $PPID\n' })
  assert.match(merge(repo).stderr, /Failed to execute internal merge/i)
  assert.equal([repo.exists('.git/MERGE_HEAD'), repo.git('status', '--porcelain')], [false, ''])
})

test('a resolution removes the texts that are over 90 days old', () => {
  const repo = diverged({ 'a.js': SAFE })
  const blobs = [89, 91].map((days) => {
    const [path, date] = [`.git/ccg/merge-objects/00/${days}`, new Date(Date.now() - days * 86_400_000)]
    repo.write({ [path]: '' })
    utimesSync(repo.path(path), date, date)
    return path
  })
  succeeded(merge(repo))
  assert.equal(blobs.map(repo.exists), [true, false])
})

for (const [name, sabotage] of Object.entries(FAILURES)) {
  test(`a driver that ${name} leaves ordinary markers, and clean files merge`, () => {
    const repo = diverged({ 'a.js': SAFE, 'b.txt': CLEAN })
    sabotage(repo)
    assert.is(merge(repo).status, 1)
    assert.match(repo.read('a.js'), /^<{7} \w+\nexport const limit = 1 +\n={7}\nexport const limit = 2\n>{7} \w+\n$/)
    assert.match(repo.read('b.txt'), /^A\n.*Z\n$/s)
    assert.is(repo.git('status', '--porcelain'), 'UU a.js\nM  b.txt')
  })
}

// Bad merge 15: automatic results that nobody could review or switch off.
test('results can be held, switched off, inspected and undone after the commit', () => {
  const repo = diverged({ 'a.js': together(SAFE, { base: 'end()\n', ours: 'end()\n', theirs: 'end()\n' }) })
  assert.match(merge(repo.with({ CCG_MERGE_AUTO: 'hold' })).stderr, /held a\.js.*\n.*line 1 before you add it/)
  assert.equal(unmergedPaths(repo), ['a.js'])
  assert.not.match(repo.read('a.js'), MARKERS)
  repo.git('merge', '--abort')
  merge(repo.with({ CCG_MERGE_AUTO: 'off' }))
  const ordinary = repo.read('a.js')
  assert.match(ordinary, MARKERS)
  repo.git('merge', '--abort')

  succeeded(merge(repo))
  const { id } = recorded(repo, 'resolution').at(-1)
  repo.git('branch', '-D', 'topic')
  repo.git('gc', '-q', '--prune=now')
  assert.match(succeeded(repo.ccg('show', id)).stdout, /limit = 1 +│ \+ export const limit = 2/)
  repo.write({ 'a.js': `${repo.read('a.js')}later()\n` })
  succeeded(repo.ccg('resolve', '--undo', id))
  assert.is(repo.read('a.js'), `${ordinary}later()\n`)
  assert.equal(unmergedPaths(repo), ['a.js'])
  assert.is(recorded(repo, 'resolution').at(-1).decision, 'undone')
})

test('a clean rebase and an ordinary pull start no Node, and the pull is recorded', () => {
  const repo = diverged({ 'b.txt': CLEAN })
  beforeNode(repo, 'echo "$2 $3" >>../started')
  repo.git('rebase', '-q', 'topic')
  repo.git('switch', '-q', 'topic')
  repo.git('merge', 'main')
  assert.not.ok(repo.exists('../started'))
  const [record] = recorded(repo, 'merge')
  assert.equal([record.how, record.branch, record.commit], ['fast-forward', 'topic', repo.git('rev-parse', 'main')])
  assert.match(succeeded(repo.ccg('show', record.id)).stdout, /into topic · fast-forward/)
})

test('a fast-forward that changes a lock file says so, and a squash is recorded', () => {
  const repo = diverged({ 'api/Cargo.lock': { theirs: 'version = 4\n' }, 'a.js': SAFE })
  assert.match(succeeded(merge(repo, '--squash')).stderr, /resolved 1 file in this merge/)
  assert.is(recorded(repo, 'merge')[0].how, 'squash')
  repo.git('reset', '-q', '--hard', 'HEAD^')
  assert.match(succeeded(merge(repo)).stderr, 'api/Cargo.lock changed · run: (cd ./api && cargo fetch)')
})

test('encoding, byte-order mark, line endings, final newline and mode are kept', () => {
  const forms = {
    'latin1.py': (text) => Buffer.from(`# caf\xe9\n\n\n${text.replace('export const ', '')}`, 'latin1'),
    'bom.js': (text) => Buffer.from(`\uFEFF${text}`),
    'crlf.js': (text) => Buffer.from(`// top\n${text}// end\n`.replaceAll('\n', '\r\n')),
    'unended.js': (text) => Buffer.from(text.slice(0, -1)),
    'like-markers.js': (text) => Buffer.from(`/*\n<<<<<<< HEAD\nx\n=======\ny\n>>>>>>> theirs\n*/\n${text}`),
    "it's 名前.js": (text) => Buffer.from(text),
  }
  const repo = diverged(Object.fromEntries(Object.entries(forms).map(([path, form]) => [path, mapSides(SAFE, form)])))
  chmodSync(repo.path('bom.js'), 0o755)
  commitUnguarded(repo, 'Make it executable', { 'bom.js': forms['bom.js'](SAFE.ours) })
  succeeded(merge(repo, '--no-commit'))
  const withoutTrailing = (bytes) => bytes.toString('latin1').replace(/ +$/gm, '')
  for (const [path, form] of Object.entries(forms)) {
    assert.is(withoutTrailing(bytesOf(repo, path)), withoutTrailing(form(SAFE.theirs)), path)
  }
  assert.ok(statSync(repo.path('bom.js')).mode & 0o100)
})

test('markers around what is left follow CRLF and a missing final newline', () => {
  const repo = diverged({
    'a.js': mapSides(together(SAFE, OPEN), (text) => text.slice(0, -1).replaceAll('\n', '\r\n')),
  })
  merge(repo)
  assert.not.match(repo.read('a.js'), /[^\r]\n/)
  assert.match(repo.read('a.js'), /'fast'\r\n={7}\r\n/)
  succeeded(repo.ccg('resolve', '--theirs'))
  assert.match(repo.read('a.js'), /gap15 = 5\r\nexport const mode = 'careful'$/)
})

test('binary, UTF-16, both-added and lock files are named and left as git leaves them', () => {
  const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')
  const files = {
    'wide.txt': mapSides(CLEAN, utf16),
    'new.js': { ours: SAFE.ours, theirs: SAFE.base },
    'web/yarn.lock': SAFE,
  }
  const repo = diverged(files)
  const plain = withoutDriver(repo)
  const { stderr } = merge(repo)
  merge(plain)
  for (const path of Object.keys(files)) assert.equal(bytesOf(repo, path), bytesOf(plain, path), path)
  assert.equal(unmergedPaths(repo), ['new.js', 'web/yarn.lock', 'wide.txt'])
  for (const text of ['wide.txt · binary', 'new.js · added on both sides', '(cd ./web && yarn install)'])
    assert.match(stderr, text)
})

test('called directly, with no install, it leaves its result in %A', () => {
  const repo = createRepo()
  const call = (sides) => {
    repo.write(sides)
    chmodSync(repo.path('ours'), 0o750)
    const { status, stdout } = repo.ccg('merge-driver', 'base', 'ours', 'theirs', '7', 'a.js')
    assert.is(stdout, '')
    assert.is(statSync(repo.path('ours')).mode & 0o777, 0o750)
    return [status, repo.read('ours').replace(/ +$/m, '')]
  }
  assert.equal(call(SAFE), [0, SAFE.theirs])
  assert.equal(call(OPEN), [1, `<<<<<<< HEAD\n${OPEN.ours}=======\n${OPEN.theirs}>>>>>>> theirs\n`])
  assert.match(call(CLEAN).join(), /^0,A\n.*Z\n$/s)
  const [status, text] = call(mapSides(SAFE, (side) => `${side}\n\n\n\n// ${'x'.repeat(9e6)}\n`))
  assert.ok(status === 1 && MARKERS.test(text), 'past the size limit the markers stay')
  assert.equal(readdirSync(repo.root).sort(), ['.git', 'base', 'ours', 'theirs'])
  assert.is(repo.ccg('merge-driver', 'base', 'absent', 'theirs').status, 2)
})

test.run()
