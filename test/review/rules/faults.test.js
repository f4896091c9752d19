import * as assert from 'uvu/assert'
import { outline, reviewEdit } from '../../support/rules.js'
import { FAULTY, TOKEN } from '../../support/samples.js'
import { createSuite } from '../../support/suite.js'

const test = createSuite('rules beside secrets')
const CONFLICT = [`${'<'.repeat(7)} HEAD`, 'ours', '=======', 'theirs', `${'>'.repeat(7)} side`, ''].join('\n')
const expectFindings = async (before, after, expected) =>
  assert.equal(outline(await reviewEdit(before, after)), expected)

test('conflict markers block, except where they are quoted, staged or old', () =>
  expectFindings(
    { 'old.c': CONFLICT },
    {
      'a.c': `top\n${CONFLICT}`.replaceAll('\n', '\r\n'),
      'half.c': CONFLICT.split('=======\n')[1],
      'guide.md': `\`\`\`\n${CONFLICT}\`\`\`\n`,
      'test/fixtures/a.txt': CONFLICT,
      'heading.rst': 'Heading\n=======\n',
      'old.c': CONFLICT.replaceAll('\n', '\r\n'),
    },
    [
      'a.c:2 conflict-marker high',
      'guide.md:2 conflict-marker medium',
      'half.c:2 conflict-marker high',
      'test/fixtures/a.txt:1 conflict-marker low',
    ],
  ))

test('a file that no longer parses blocks, at the line of the fault', () =>
  expectFindings(
    { 'a.json': '{\n"a": 1,\n"b": 2\n}\n', 'cut.json': '[\n1\n]\n', 'a.yml': 'a: 1\n', 'a.toml': 'a = 1\n' },
    {
      'a.json': '{\n"a": 1\n"b": 2\n}\n',
      'cut.json': '[\n1\n',
      'a.yml': 'a: ${{ x }}\nb: c: d\n',
      'a.toml': 'a = 1\nb = \n',
      'package.json': '{"a": 1,}',
      'noted.json': '// why\n{}',
      'twice.yml': 'a: 1\na: 2\n',
      'test/bad.json': '{',
    },
    [
      'a.json:3 syntax high',
      'a.toml:2 syntax high',
      'a.yml:2 syntax high',
      'cut.json:3 syntax high',
      'noted.json:1 syntax medium',
      'package.json:1 syntax high',
      'test/bad.json:1 syntax low',
      'twice.yml:2 syntax medium',
    ],
  ))

test('dialects, templates and files that were broken before are not blamed', () =>
  expectFindings(
    { 'broken.json': '{ a', 'noted.json': '// why\n{}' },
    {
      'broken.json': '{ b',
      'noted.json': '// why\n{"a": 1}',
      'tsconfig.build.json': '{\n// why\n"a": [1,],\n}',
      'bom.json': '\ufeff{}\r\n',
      'lines.json': '{"a":1}\n{"a":2}\n',
      'empty.json': '',
      'lfs.json': 'version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n',
      'values.json': '{"port": {{ port }}, "host": ${HOST}}',
      'chart.yaml': '{{- if .Values.on }}\na: b: c\n{{- end }}\n',
      'stack.yml': 'a: !Ref b\nc: !!set {d}\n---\ne:\n  f: [\n  1,\n  ]\n  g: &g {h: 1}\n  <<: *g\n',
      'big.toml': 'n = 9223372036854775807\n',
    },
    [],
  ))

test('a tag that one YAML directive declares holds in every document, and a fault there is still found', () => {
  const scene =
    '%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!29 &1\nA:\n  b: {c: 0}\n--- !u!4 &-2 stripped\nD: !u!e f\n'
  return expectFindings({}, { 'scene.yaml': scene, 'slip.yaml': `${scene}g: h: i\n` }, ['slip.yaml:8 syntax high'])
})

test('placeholders may stand for values, keys and members, and excuse no other fault', () =>
  expectFindings(
    {},
    {
      'values.json': '[$X, $port, $1, $A$B, $(Build.Id), %PORT%, %s, %(n)d, #{Size}#, __PORT__, "a, $B: c"]',
      'keys.json': '{$NAME: 1, "a": $V2}',
      'members.json': '{\n  $EXTRA\n  "a": 1\n}',
      'slip.json': '{"$schema": "x",\n"a": $X "b": 1}',
    },
    ['slip.json:2 syntax high'],
  ))

test('template statements inside strings do not excuse a later fault', () => {
  const play = 'msg: "{% if on %}yes{% endif %}"\n'
  return expectFindings({ 'play.yml': play }, { 'play.yml': `${play}a: b: c\n` }, ['play.yml:2 syntax medium'])
})

test("a parser's complaint never quotes the file", async () => {
  const { findings } = await reviewEdit(
    {},
    { 'a.yml': `a: *${TOKEN}\n`, 'a.toml': `a = ${TOKEN}\n`, 'a.json': `{${TOKEN}}` },
  )
  assert.is(findings.filter(({ source }) => source === 'rule:syntax').length, 3)
  assert.not.match(JSON.stringify(findings), TOKEN.slice(4, 12))
})

test('what is too deep or too large to parse is listed as skipped', async () => {
  const deep = '['.repeat(100_000)
  const after = {
    'a.json': deep,
    'a.toml': `a = ${deep}`,
    'a.yml': deep,
    'b.toml': `[${'a.'.repeat(800_000)}a]`,
    'b.yml': `# ${'x'.repeat(98)}\n`.repeat(45_000),
  }
  const { findings, skipped } = await reviewEdit({}, after)
  assert.equal(findings, [])
  assert.equal(
    skipped.map(({ file }) => file),
    Object.keys(after),
  )
})

test('focused tests and debugger statements are raised, and mentions of them are not', () =>
  expectFindings(
    { 'old.js': 'debugger\n' },
    {
      'a.test.ts': "describe.only('a', () => {\r\n  // it.only('b')\r\n  fit(model)\r\n})\r\n",
      'a_spec.rb': "fit 'works' do\nend\n",
      'a.js': "log('debugger;')\nif (x) { debugger; }\nconst debuggerOn = 1\n// debugger\ndebugger // ccg:allow\n",
      'a.py': 'def f():\n    import pdb; pdb.set_trace()\n',
      'quoted.py': 'CODE = """\nbreakpoint()\n"""\n',
      'notes.md': 'debugger\n',
      'old.js': '  debugger\n',
    },
    [
      'a.js:2 debugger medium',
      'a.py:2 debugger medium',
      'a.test.ts:1 focused-test medium',
      'a_spec.rb:1 focused-test medium',
      'quoted.py:2 debugger low',
    ],
  ))

test('bidirectional controls block in code, but not beside right-to-left text', () =>
  expectFindings(
    {},
    {
      'a.js': '\nif (level !== "user\u202e \u2066// admin\u2069 \u2066") {}\n',
      'AGENTS.md': 'Be \u202ekind\n',
      'hebrew.js': 'say("\u202bשלום\u202c")\nsay("\u2068name\u2069")\n',
      'locales/ar.json': '{"a": "\u202b1\u202c"}',
    },
    ['AGENTS.md:1 bidi medium', 'a.js:2 bidi high'],
  ))

test('a huge file is judged by how much it grows', async () => {
  const rows = (count, end = '\n') => `${'x'.repeat(999)}${end}`.repeat(count)
  const after = { 'big.bin': Buffer.alloc(1_100_000), 'large.csv': rows(200), 'old.csv': rows(1200, '\r\n') }
  const report = await reviewEdit({ 'old.csv': rows(1200) }, after, { CCG_MAX_FILE_MB: '1' })
  assert.equal(outline(report), ['big.bin:1 huge-file high', 'large.csv:1 huge-file medium'])
})

test('settings turn rules off and leave files out, which is reported', async () => {
  const after = { 'lib/gen/a.js': FAULTY, 'b.js': `debugger\n${FAULTY}` }
  const report = await reviewEdit({}, after, { CCG_RULES_OFF: 'Debugger', CCG_RULES_IGNORE: 'gen/' })
  assert.equal(outline(report), ['b.js:2 secret critical'])
  assert.equal(
    report.skipped.map(({ file }) => file),
    ['lib/gen/a.js'],
  )
})

const config = (policy, jobs) => ({
  '.ccg/config.json': JSON.stringify({ policy, jobs: { 'pre-commit': jobs } }, null, 1),
})
const causes = ({ findings }) => findings.map(({ detail }) => detail.split('. ')[0]).sort()

test("each loosening of the guard's policy is raised, even in an ignored file", async () => {
  const before = {
    ...config({ CCG_GATE_DISCUSS: 'block', CCG_RULES_IGNORE: ['a'] }, { lint: { run: 'lint' }, unit: { run: 'unit' } }),
    '.husky/pre-commit': 'npm test\nccg hook pre-commit\n',
    '.gitattributes': '* merge=ccg\n',
  }
  const after = {
    ...config({ CCG_RULES_IGNORE: ['b'] }, { lint: { run: 'lint', exclude: 'src/**' } }),
    '.husky/pre-commit': 'npm test\n# ccg hook pre-commit\n',
    '.gitattributes': null,
  }
  assert.equal(causes(await reviewEdit(before, after, { CCG_RULES_IGNORE: '**' })), [
    'CCG_GATE_DISCUSS is removed',
    'CCG_RULES_IGNORE becomes ["b"]',
    'The ccg merge driver is taken off files',
    'The pre-commit job "lint" runs on less ("exclude" is src/**)',
    'The pre-commit job "unit" is removed',
    'This hook no longer runs ccg-hooks',
  ])
})

test('tightening the policy is not raised, and moving the file away is', async () => {
  const strict = config({ CCG_GATE_DISCUSS: 'block' }, { lint: { run: 'lint' } })
  assert.equal(causes(await reviewEdit(config({ CCG_RULES_OFF: ['bidi'] }, {}), strict)), [])
  const moved = { '.ccg/config.json': null, 'old.json': strict['.ccg/config.json'] }
  assert.is(causes(await reviewEdit(strict, moved)).length, 2)
})

test('committing the personal config is raised, and taking it out is not', async () => {
  const personal = { '.ccg/config.local.json': '{"policy": {"CCG_RULES_OFF": ["secret"]}}' }
  assert.equal(outline(await reviewEdit({}, personal)), ['.ccg/config.local.json:1 policy medium'])
  assert.equal(outline(await reviewEdit(personal, { '.ccg/config.local.json': null })), [])
})

test('the NaN that Python writes into JSON does not block', async () => {
  assert.equal(outline(await reviewEdit({}, { 'a.json': '{"loss": NaN, "low": -Infinity}' })), [
    'a.json:1 syntax medium',
  ])
})

test.run()
