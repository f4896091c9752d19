import { spawnSync } from 'node:child_process'
import fc from 'fast-check'
import * as assert from 'uvu/assert'
import { batches, parseCommand } from '../../src/jobs/command.ts'
import { pathMatcher } from '../../src/jobs/globs.ts'
import { createSuite } from '../support/suite.js'

const test = createSuite('job commands and globs')

test('any name reaches the command whole, and never as an option', () => {
  const name = fc.string({ unit: fc.constantFrom(...'-@+= \n\t\'"`$(){}[]*?\\;&|<>#~é字a'), minLength: 1 })
  const run = fc.constantFrom('{files}', '"{files}"', "'{files}'").map((files) => `printf '%s\\0' ${files}`)
  const arrivesWhole = (names, command) => {
    const { stdout } = spawnSync('sh', ['-c', parseCommand(command).script, 'job', ...batches(names).flat()])
    const received = stdout.toString().split('\0').slice(0, -1)
    assert.equal(
      received.map((word) => word.replace(/^\.\//, '')),
      names,
    )
    assert.not.ok(received.some((word) => /^[-@+]/.test(word)))
  }
  fc.assert(fc.property(fc.array(name, { minLength: 1 }), run, arrivesWhole), { seed: 1, numRuns: 60 })
})

test("the shell's own braces are not placeholders", () => {
  for (const run of ["grep -E '^.{3}$'", 'echo ${1} ${files}', "awk '{print}'", 'echo {a,b}']) {
    assert.equal(parseCommand(run), { script: run, takesFiles: false, problem: undefined })
  }
})

test('globs', () => {
  const paths = ['a.js', '.b.js', 'src/c.js', 'src/c.test.js', 'next.js/d.md', 'app/[id].ts', 'lib/src/e.js']
  const cases = [
    [['*.js'], ['a.js', '.b.js', 'src/c.js', 'src/c.test.js', 'lib/src/e.js']],
    [['./*.js'], ['a.js', '.b.js']],
    [['src/*.js', '!*.test.js'], ['src/c.js']],
    [['src'], ['src/c.js', 'src/c.test.js', 'lib/src/e.js']],
    [['./src/'], ['src/c.js', 'src/c.test.js']],
    [['app/[id].ts'], ['app/[id].ts']],
    [['!*.js'], ['next.js/d.md', 'app/[id].ts']],
  ]
  for (const [globs, expected] of cases) assert.equal(paths.filter(pathMatcher(globs)), expected, globs.join())
})

test.run()
