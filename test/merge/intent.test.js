import * as assert from 'uvu/assert'
import { findGitCaller, fromPs } from '../../src/git/caller.ts'
import { openRepo } from '../../src/git/repo.ts'
import { intentOf } from '../../src/merge/intent.ts'
import { createRepo } from '../support/sandbox.js'
import { createSuite } from '../support/suite.js'

const test = createSuite('merge intent')
const folder = createRepo()
const repo = openRepo(folder.root, folder.env)

/** The intent when git's command line, as `ps` splits it, is two shells above the driver. */
function intentFromPs(line) {
  const table = ['sh merge-driver', 'sh -c driver', line].map((text) => ({
    parent: 2,
    words: text.split(' '),
    exact: false,
  }))
  return intentOf(
    repo,
    findGitCaller(() => table.shift()),
  )
}

test('ps gives a process its parent and words', () => {
  const { parent, words } = fromPs(process.pid)
  assert.is(parent, process.ppid)
  assert.match(words.at(-1), 'intent.test.js')
})

test('options are found behind global ones, in any spelling', () => {
  const line =
    '/usr/bin/git -C merge -c a=b merge -X ours -nXpatience --strategy-option=ignore-all-space -Xno-renames topic'
  assert.equal(intentFromPs(line), { role: 'plain', options: ['ours', 'patience', 'ignore-all-space'] })
  assert.equal(intentFromPs('git merge -Xfind-renames topic'), { role: 'merge', options: [] })
})

test('words of a message never pass for an option', () => {
  assert.equal(intentFromPs('git merge -m try -X theirs next topic'), { role: 'plain', options: [] })
  const exact = { command: 'merge', args: ['-m', '-Xtheirs', 'topic'], exact: true }
  assert.equal(intentOf(repo, exact), { role: 'merge', options: [] })
})

test('a caller that cannot be learnt reaches no model, and is recorded only if it changes the index', () => {
  const unknown = findGitCaller(() => undefined)
  assert.is(intentOf(repo, unknown).role, 'preview')
  folder.write({ '.git/index.lock': '' })
  assert.is(intentOf(repo, unknown).role, 'offline')
})

test.run()
