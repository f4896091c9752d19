// The readers of git's listings, against real git, with names and subjects that look like those listings.
import fc from 'fast-check'
import * as assert from 'uvu/assert'
import { changedBlobs } from '../../src/git/comparison.ts'
import { listCommits } from '../../src/git/history.ts'
import { indexEntries, stagedFiles } from '../../src/git/index-entries.ts'
import { emptyTree, readObjects } from '../../src/git/objects.ts'
import { createRepo } from '../support/sandbox.js'
import { createSuite } from '../support/suite.js'

const test = createSuite("git's listings")
const ID = 'a'.repeat(40)
const PIECES = [
  ...' \t\n\r"\\:*-é\x1b\u2028',
  `\ncommit ${ID}`,
  `\n${ID} blob 1\n`,
  ' missing\n',
  '1 M. N... ',
  ':100644 ',
]
const text = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 4 }).map((middle) => `a${middle}z`)

test('names, contents and subjects come back as they went in', () => {
  const holds = (names, message) => {
    const repo = createRepo()
    repo.stage(Object.fromEntries(names.map((name) => [name, name])))
    const change = { base: emptyTree(repo), tree: repo.git('write-tree') }
    for (const listed of [stagedFiles(repo), indexEntries(repo), changedBlobs(repo, change)]) {
      assert.equal(listed.map(({ path }) => path).sort(), names.toSorted())
    }
    const contents = readObjects(
      repo,
      names.flatMap((name) => [`${change.tree}:no${name}`, `${change.tree}:${name}`]),
    )
    assert.equal(
      contents.map((bytes) => bytes?.toString()),
      names.flatMap((name) => [undefined, name]),
    )
    const id = repo.git('commit-tree', '-m', message, change.tree)
    const subject = repo.tryGit('log', '--format=%s', id).stdout.slice(0, -1)
    assert.equal(listCommits(repo, { tips: [id], known: [] }), [{ id, tree: change.tree, parents: [], subject }])
  }
  fc.assert(fc.property(fc.uniqueArray(text, { minLength: 20, maxLength: 40 }), text, holds), { seed: 1, numRuns: 5 })
})

test('an object over the limit is left out, and its neighbours are not', () => {
  const repo = createRepo({ files: { a: 'a', large: 'x'.repeat(17 << 20), medium: 'xx', z: 'z' } })
  const read = (...paths) =>
    readObjects(
      repo,
      paths.map((path) => `HEAD:${path}`),
      1,
    ).map((bytes) => bytes?.toString())
  assert.equal(read('a', 'medium', 'z'), ['a', undefined, 'z'])
  assert.equal(read('a', 'large', 'no\nne', 'medium', 'z'), ['a', undefined, undefined, undefined, 'z'])
})

test.run()
