import { chmodSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import fc from 'fast-check'
import * as assert from 'uvu/assert'
import { DiffParser } from '../../src/git/diff/parser.ts'
import { readCommitDiffs, readDiff } from '../../src/git/diff.ts'
import { createRepo } from '../support/sandbox.js'
import { createSuite } from '../support/suite.js'

const test = createSuite('diff reader')

async function collect(items) {
  const all = []
  for await (const item of items) all.push(item)
  return all
}
const staged = (repo) => collect(readDiff(repo, { base: 'HEAD', tree: repo.git('write-tree') }))
const added = ({ path, blocks }) => [path, ...blocks.map(({ line, text }) => `${line}:${text}`)]
const start = (files) => createRepo({ files: { 'first.txt': 'first\n', ...files } })

// Lines that look like parts of a patch.
const lines = ['a', 'b', '', '+', '++ b/x', '-- a/x', '@@ -1 +1 @@', 'diff --git a b', '\\ x', ':1', 'é文', 'c\r', ' d']
const content = fc
  .tuple(fc.array(fc.constantFrom(...lines), { maxLength: 12 }), fc.boolean())
  .map(([chosen, ended]) => chosen.join('\n') + (ended ? '\n' : ''))
const tree = fc.dictionary(fc.constantFrom('a', 'b c', 'q"uote', 'new\nline', 'dir/文', ':x'), content)

function writeTree(repo, files) {
  const entries = Object.entries(files).map(([path, text]) => {
    return `M 644 inline ${JSON.stringify(path)}\ndata ${Buffer.byteLength(text)}\n${text}\n`
  })
  const input = `commit refs/heads/made\ncommitter T <t@example.com> 0 +0000\ndata 0\n${entries.join('')}`
  repo.run('git', ['fast-import', '--force', '--quiet'], { input })
  return repo.git('rev-parse', 'made')
}

test("any change has git's own counts, and each block is at its place in the new file", async () => {
  const repo = start()
  const agrees = async (before, after) => {
    const change = { base: writeTree(repo, before), tree: writeTree(repo, after) }
    const files = await collect(readDiff(repo, change))
    const numstat = repo.tryGit('diff-tree', '-r', '-M', '-U0', '--numstat', '-z', change.base, change.tree).stdout
    const names = ({ path, oldPath }) => (oldPath ? `\0${oldPath}\0${path}` : path)
    assert.ok(numstat.startsWith(files.map((file) => `${file.added}\t${file.removed}\t${names(file)}\0`).join('')))
    assert.is(files.length, numstat.match(/(?:^|\0)\d+\t\d+\t/g)?.length ?? 0)
    for (const { path, oldPath = path, blocks, growth } of files) {
      assert.is(growth, Buffer.byteLength(after[path] ?? '') - Buffer.byteLength(before[oldPath] ?? ''))
      for (const { line, text } of blocks) {
        assert.ok(
          after[path]
            .split('\n')
            .slice(line - 1)
            .join('\n')
            .startsWith(text),
        )
      }
    }
  }
  await fc.assert(fc.asyncProperty(tree, tree, agrees), { seed: 2, numRuns: 40 })
})

test('the result is the same wherever the output is cut into chunks', () => {
  const repo = start()
  const parse = (bytes, size) => {
    const parser = new DiffParser((file, block) => file.blocks.push(block))
    const events = []
    for (let at = 0; at < bytes.length; at += size) events.push(...parser.feed(bytes.subarray(at, at + size)))
    return [...events, ...parser.end()]
  }
  const same = (before, after) => {
    const flags = ['-r', '-M', '--raw', '-z', '-p', '-U0']
    const bytes = Buffer.from(
      repo.tryGit('diff-tree', ...flags, writeTree(repo, before), writeTree(repo, after)).stdout,
    )
    for (const size of [1, 2, 3, 7, 50]) assert.equal(parse(bytes, size), parse(bytes, bytes.length))
  }
  fc.assert(fc.property(tree, tree, same), { seed: 3, numRuns: 20 })
})

test('a changed file with no patch is an error', () => {
  const parser = new DiffParser(() => {})
  parser.feed(Buffer.from(`:100644 100644 ${'a'.repeat(40)} ${'b'.repeat(40)} M\0app.js\0`))
  assert.throws(() => parser.end(), /app\.js as changed but gave no patch/)
})

test('no attribute, setting or NUL hides text', async () => {
  const repo = start({ '.gitattributes': '*.a -diff\n*.b diff=odd\n' })
  const config = {
    'core.bigFileThreshold': '1',
    'diff.odd.textconv': 'true',
    'diff.external': 'true',
    'color.ui': 'always',
  }
  for (const entry of Object.entries(config)) repo.git('config', ...entry)
  repo.stage({ 'x.a': 'one\n', 'x.b': 'two\n', 'x.c': 'th\0ree\n' })
  const files = await staged(repo)
  assert.equal(files.map(added), [
    ['x.a', '1:one\n'],
    ['x.b', '1:two\n'],
    ['x.c', '1:th\0ree\n'],
  ])
  assert.equal(
    files.map(({ binary }) => binary),
    [false, false, true],
  )
})

test('moves, modes, links, submodules and odd names, in a SHA-256 repository', async () => {
  const files = { moved: 'stays the same\n', script: 'run\n', swapped: 'text\n', z: 'z\n' }
  const repo = createRepo({ files, init: ['--object-format=sha256'] })
  repo.git('mv', 'moved', 'there')
  chmodSync(repo.path('script'), 0o755)
  rmSync(repo.path('swapped'))
  symlinkSync('z', repo.path('swapped'))
  writeFileSync(Buffer.from(`${repo.root}/caf\xe9`, 'latin1'), 'latin\n')
  repo.write({ empty: '', z: 'z\nlast\n' })
  repo.git('add', '-A')
  repo.git('update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(64)},sub`)
  assert.equal(
    (await staged(repo)).map(({ path, status, mode, added }) => `${path} ${status} ${mode} +${added}`),
    [
      'caf\ufffd added 100644 +1',
      'empty added 100644 +0',
      'script modified 100755 +0',
      'sub added 160000 +1',
      'swapped modified 120000 +1',
      'there renamed 100644 +0',
      'z modified 100644 +1',
    ],
  )
})

test('a long line comes in pieces that join up, never cut inside a character', async () => {
  const repo = start()
  const text = `first\n${'文'.repeat(900_000)}\nlast\n`
  repo.stage({ long: text })
  const [{ blocks }] = await staged(repo)
  assert.equal(
    blocks.map(({ line, continues }) => [line, continues]),
    [
      [1, false],
      [2, true],
      [2, true],
    ],
  )
  assert.ok(blocks.map((block) => block.text).join('') === text)
})

test('many commits: a root, an empty one, and a merge that shows only its own lines', async () => {
  const middle = '1\n2\n3\n4\n5\n6\n7\n8\n'
  const repo = createRepo({ files: { both: `top\n${middle}end\n`, clash: 'a\nbase\nz\n' } })
  repo.git('checkout', '-qb', 'side')
  repo.commit('Side', { both: `TOP\n${middle}end\n`, clash: 'a\ntheirs\nz\n', incoming: 'new\n' })
  repo.git('checkout', '-q', 'main')
  repo.commit('Main', { both: `top\n${middle}END\n`, clash: 'a\nours\nz\n' })
  repo.tryGit('merge', 'side')
  repo.commit('Merge', { clash: 'a\nours\ntheirs\nevil\nz\n', extra: 'smuggled\n' })
  repo.git('commit', '--allow-empty', '-m', 'Nothing')
  const ids = repo.git('rev-parse', 'HEAD', 'HEAD~', 'HEAD~3').split('\n')
  const commits = await collect(readCommitDiffs(repo, ids))
  assert.equal(
    commits.map(({ commit }) => commit),
    ids,
  )
  assert.equal(commits[0].files, [])
  assert.equal(commits[1].files.map(added), [['both'], ['clash', '4:evil\n'], ['extra', '1:smuggled\n']])
  assert.equal(
    commits[2].files.map(({ status }) => status),
    ['added', 'added'],
  )
})

test.run()
