import fc from 'fast-check'
import * as assert from 'uvu/assert'
import { searchWords } from '../../src/codemap/search-words.ts'
import { createRepo } from '../support/sandbox.js'
import { createSuite } from '../support/suite.js'

const test = createSuite('searching for words')

test('one search for many words finds what a search for each would', () => {
  const words = ['a', 'ab', 'abc', 'b', 'b_c', 'c1', 'absent']
  const text = fc.string({
    unit: fc.constantFrom('a', 'b', 'c', '_', '1', ' ', '.', '$', 'é', '\r\n', '\0'),
    maxLength: 30,
  })
  const texts = fc.sample(text, { seed: 3, numRuns: 300 })
  const files = Object.fromEntries(texts.map((content, at) => [`odd:\nname ${1000 + at}`, content]))
  const repo = createRepo({ files })
  for (const key of ['lineNumber', 'column']) repo.git('config', `grep.${key}`, 'true')
  const holding = (word) => Object.keys(files).filter((path) => files[path].split(/\W/).includes(word))
  for (const tree of ['HEAD', 'worktree']) {
    assert.equal(
      [...searchWords(repo, tree, words, Number.POSITIVE_INFINITY)],
      words.map((word) => [word, holding(word)]),
    )
  }
  assert.is(searchWords(repo, 'HEAD', words, 0).size, 0)
})

test.run()
