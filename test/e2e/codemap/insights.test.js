import * as assert from 'uvu/assert'
import { createRepo } from '../../support/sandbox.js'
import { createSuite } from '../../support/suite.js'

const test = createSuite('insights')

const FILES = {
  'io_util.py': [
    'def leaks(path):\n    f = open(path)\n    return f.read()\n',
    'def closes(path):\n    f = open(path)\n    f.close()\n',
    'def hands_on(path):\n    f = open(path)\n    return f\n',
    'def _dead():\n    pass\n',
    'def _named_in_config():\n    pass\n',
  ].join('\n'),
  'setup.cfg': 'run = io_util:_named_in_config\n',
  'src/a.js': `import { odd } from './b.js'\nexport function even(n) { return n && odd(n - 1) }\nexport function grade(n) {\n${'  if (n--) return even(n)\n'.repeat(16)}}\n`,
  'src/b.js': "import { even } from './a.js'\nexport function odd(n) { return even(n - 1) }\n",
  'src/index.js': "export * from './a.js'\n",
  'test/a.test.js': "import { odd } from '../src/b.js'\nit('is odd', () => odd(1))\n",
}

test('reports each kind with its evidence, and nothing that only looks like one', () => {
  const repo = createRepo({ files: FILES })
  const { lints, hot, cycles, testTargets } = repo.json('insights')
  assert.equal(
    lints.map(({ rule, name }) => `${rule} ${name}`),
    ['unreleased-resource leaks', 'dead-code _dead', 'complexity grade'],
  )
  assert.equal(
    cycles.map(({ example }) => example),
    [
      ['src/a.js', 'src/b.js'],
      ['src/a.js#even', 'src/b.js#odd'],
    ],
  )
  assert.equal([hot.mostCalled[0].name, hot.mostCalled[0].value, hot.mostCalled[0].commits], ['even', 2, 1])
  assert.is(testTargets[0].name, 'grade')
  assert.not.ok(testTargets.some(({ name }) => name === 'even'))
  assert.match(repo.ccg('insights').stdout, 'f, from open(), is never released')
})

test('works before the first commit', () => {
  assert.equal(createRepo().json('insights').totals, { files: 0, lines: 0, functions: 0 })
})

test('callbacks that tested code is handed are no missing test, and scripts come last', () => {
  const files = {
    'src/parse.js': [
      'class Reader { constructor(on) { this.on = on } run(kind) { this.on[kind]() } }',
      'const reader = new Reader({ onTag() {} })',
      'const table = { text() {} }',
      'const tools = { used() {}, spare() {} }',
      'export function parse(kind) { reader.run(kind); table[kind](); tools.used() }',
    ].join('\n'),
    'scripts/release.js': 'export function release(a) { return a && a.b }\n',
    'test/parse.test.js': "import { parse } from '../src/parse.js'\nit('parses', () => parse('onTag'))\n",
  }
  assert.equal(
    createRepo({ files })
      .json('insights')
      .testTargets.map(({ name }) => name),
    ['tools.spare', 'release'],
  )
})

test.run()
