import * as assert from 'uvu/assert'
import { syntaxErrors } from '../../src/syntax/errors.ts'
import { languageOf } from '../../src/syntax/languages.ts'
import { parserFor } from '../../src/syntax/parser.ts'
import { profileOf } from '../../src/syntax/profiles.ts'
import { createSuite } from '../support/suite.js'

const test = createSuite('language profiles')

// Files that share a profile are listed together: a node type needs to exist in one of their grammars.
const FAMILIES = [
  ['a.ts', 'a.tsx', 'a.mjs'],
  ['a.py'],
  ['a.go'],
  ['a.rs'],
  ['A.java'],
  ['a.c', 'a.hpp'],
  ['A.cs'],
  ['a.json'],
  ['a.yml'],
  ['a.toml'],
  ['pom.xml'],
]

for (const paths of FAMILIES)
  test(`the profile of ${paths[0]} names only node types of its grammar`, async () => {
    const parsers = await Promise.all(paths.map((path) => parserFor(languageOf(path))))
    const { lists, definitions, wrappers = [] } = profileOf(paths[0])
    const types = [...lists.flatMap((list) => [...list.in, ...list.kinds]), ...Object.keys(definitions), ...wrappers]
    assert.equal(
      types.filter((type) => !parsers.some(({ language }) => language.idForNodeType(type, true))),
      [],
    )
  })

test('finds skipped text and missing tokens', async () => {
  const parser = await parserFor('json')
  const counts = ['{"a": 1}', '{"a": 1', '{"a": 1 ?}'].map((text) => syntaxErrors(parser.parse(text).rootNode).length)
  assert.equal(counts, [0, 1, 1])
})

test.run()
