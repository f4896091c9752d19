import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { globSync } from 'tinyglobby'
import * as assert from 'uvu/assert'
import { REFERENCE_PAGES } from '../scripts/docs/reference.ts'
import { COMMANDS } from '../src/cli/areas.ts'
import { SETTINGS } from '../src/config/table.ts'
import { createSuite } from './support/suite.js'

const test = createSuite('docs')
// A variable of the CI templates.
const NOT_SETTINGS = ['CCG_PACKAGE']
const NOT_LISTED = ['help', 'hook', 'merge-driver']
const pages = globSync(['*.md', 'docs/*.md']).map((path) => ({ path, text: readFileSync(path, 'utf8') }))

test('the reference pages match the tables (run `npm run docs`)', () => {
  for (const [path, text] of Object.entries(REFERENCE_PAGES)) assert.fixture(readFileSync(path, 'utf8'), text)
})

const anchorsOf = (path) =>
  Array.from(readFileSync(path, 'utf8').matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  )

test('every link between pages leads to a file, and to a heading in it', () => {
  const broken = pages.flatMap(({ path, text }) =>
    [...text.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?/g)].flatMap(([link, target, anchor]) => {
      const file = target ? join(dirname(path), target) : path
      return existsSync(file) && (!anchor || anchorsOf(file).includes(anchor)) ? [] : `${path}: ${link}`
    }),
  )
  assert.equal(broken, [])
})

test('every command and option that a page or an example shows exists', () => {
  const wrong = pages.flatMap(({ path, text }) =>
    [...text.matchAll(/(?<=`|^|^\$ )ccg ([a-z-]+)([^`\n#]*)/gm)].flatMap(([line, name, rest]) => {
      if (NOT_LISTED.includes(name)) return []
      const command = COMMANDS.find((each) => each.name === name)
      const options = command?.passesOn ? [] : (rest.match(/(?<= --)[a-z-]+/g) ?? [])
      return command && options.every((option) => option === 'help' || command.options?.[option])
        ? []
        : `${path}: ${line}`
    }),
  )
  assert.equal(wrong, [])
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
