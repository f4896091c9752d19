import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { globSync } from 'tinyglobby'
import * as assert from 'uvu/assert'
import { REFERENCE_PAGES } from '../scripts/docs/reference.ts'
import { SETTINGS } from '../src/config/table.ts'
import { createSuite } from './support/suite.js'

const test = createSuite('docs')
// A variable of the CI templates.
const NOT_SETTINGS = ['CCG_PACKAGE']
const pages = globSync(['*.md', 'docs/*.md']).map((path) => ({ path, text: readFileSync(path, 'utf8') }))

test('the reference pages match the tables (run `npm run docs`)', () => {
  for (const [path, text] of Object.entries(REFERENCE_PAGES)) assert.fixture(readFileSync(path, 'utf8'), text)
})

test('every link between pages leads somewhere', () => {
  const broken = pages.flatMap(({ path, text }) =>
    [...text.matchAll(/\]\((?!https?:|#)([^)#]+)/g)]
      .filter(([, target]) => !existsSync(join(dirname(path), target)))
      .map(([, target]) => `${path}: ${target}`),
  )
  assert.equal(broken, [])
})

test('every setting that a page names exists', () => {
  const known = SETTINGS
  const unknown = pages.flatMap(({ path, text }) =>
    (text.match(/\bCCG_[A-Z_]*[A-Z]\b/g) ?? [])
      .filter((name) => !known.has(name) && !NOT_SETTINGS.includes(name))
      .map((name) => `${path}: ${name}`),
  )
  assert.equal(unknown, [])
})

test.run()
