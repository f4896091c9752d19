import * as assert from 'uvu/assert'
import { formatOf, isLockFile } from '../../../src/codemap/deps/formats.ts'
import { compareVersions } from '../../../src/codemap/deps/versions.ts'
import { createSuite } from '../../support/suite.js'

const test = createSuite('lock file formats')
const COMMIT = 'a'.repeat(40)

/** Each package as `name version`, with `!` when direct, and its origin unless that is a registry. */
async function read(path, text, files = {}) {
  const reader = await formatOf(path).load()
  const neighbours = { read: (paths) => paths.map((each) => files[each]), list: () => Object.keys(files) }
  const describe = ({ name, version, direct, origin }) =>
    [name + (direct ? '!' : ''), version, origin === 'registry' ? '' : `(${origin})`].filter(Boolean).join(' ')
  const packages = reader(text, neighbours).filter(({ origin }) => origin !== 'workspace')
  return packages.map(describe).join(', ')
}

const CASES = {
  'npm 1': [
    'package-lock.json',
    JSON.stringify({
      lockfileVersion: 1,
      dependencies: {
        a: { version: '1.0.0', dependencies: { a: { version: '0.5.0' } } },
        old: { version: 'npm:@s/b@2.0.0' },
        g: { version: `github:o/g#${COMMIT}` },
      },
    }),
    'a! 1.0.0, a 0.5.0, @s/b! 2.0.0, g (git)',
    { 'package.json': '{"dependencies":{"a":"1"},"devDependencies":{"old":"npm:@s/b@2"}}' },
  ],
  'npm 3, with a workspace': [
    'package-lock.json',
    JSON.stringify({
      lockfileVersion: 3,
      packages: {
        '': { dependencies: { alias: 'npm:real@1' } },
        'apps/web': { dependencies: { a: '2' } },
        'node_modules/web': { link: true, resolved: 'apps/web' },
        'node_modules/alias': { name: 'real', version: '1.0.0' },
        'node_modules/a': { version: '1.0.0' },
        'apps/web/node_modules/a': { version: '2.0.0' },
      },
    }),
    'real! 1.0.0, a 1.0.0, a! 2.0.0',
  ],
  'pnpm 5': [
    'pnpm-lock.yaml',
    'lockfileVersion: 5.4\ndependencies:\n  "@s/a_b": 1.0.0_c@2.0.0\npackages:\n  /@s/a_b/1.0.0_c@2.0.0: {dev: false}\n  /c/2.0.0: {dev: false}\n',
    '@s/a_b! 1.0.0, c 2.0.0',
  ],
  'pnpm 6': [
    'pnpm-lock.yaml',
    "lockfileVersion: '6.0'\ndependencies:\n  x: {version: /a@1.0.0(c@2.0.0)}\npackages:\n  /a@1.0.0(c@2.0.0): {dev: false}\n  /c@2.0.0: {dev: false}\n",
    'a! 1.0.0, c 2.0.0',
  ],
  'pnpm 9': [
    'pnpm-lock.yaml',
    `lockfileVersion: '9.0'\nimporters:\n  .: {}\n  web:\n    devDependencies:\n      a: {version: 1.0.0(c@2.0.0)}\npackages:\n  a@1.0.0: {}\n  g@git+https://example.com/g.git#${COMMIT}:\n    resolution: {repo: https://example.com/g.git, commit: ${COMMIT}}\n    version: 3.0.0\n`,
    'a! 1.0.0, g 3.0.0 (git)',
  ],
  'yarn 1': [
    'yarn.lock',
    '# yarn lockfile v1\n\n\n"@s/a@^1.0.0", "@s/a@^1.1.0":\n  version "1.2.0"\n  dependencies:\n    b "^2"\n\nb@^2:\n  version "2.0.0"\n\n"x@npm:c@^3":\n  version "3.0.0"\n',
    '@s/a 1.2.0, @s/a! 1.2.0, b 2.0.0, c! 3.0.0',
    {
      'package.json': '{"workspaces":["apps/*"],"dependencies":{"x":"npm:c@^3"}}',
      'apps/web/package.json': '{"dependencies":{"@s/a":"^1.1.0"}}',
      'other/package.json': '{"dependencies":{"b":"^2"}}',
    },
  ],
  'yarn berry': [
    'yarn.lock',
    '__metadata:\n  version: 8\n\n"a@npm:^1, a@npm:^1.1":\n  version: 1.1.0\n  resolution: "a@npm:1.1.0"\n\n"b@patch:b@npm%3A2.0.0#x":\n  version: 2.0.0\n  resolution: "b@patch:b@npm%3A2.0.0#x::version=2.0.0"\n\n"me@workspace:.":\n  version: 0.0.0\n  resolution: "me@workspace:."\n  dependencies:\n    a: "npm:^1.1"\n',
    'a! 1.1.0, b 2.0.0',
  ],
  Cargo: [
    'Cargo.lock',
    `[[package]]\nname = "me"\nversion = "0.1.0"\ndependencies = ["a 2.0.0", "g"]\n${['1.0.0', '2.0.0'].map((version) => `[[package]]\nname = "a"\nversion = "${version}"\nsource = "sparse+https://index.crates.io/"\n`).join('')}[[package]]\nname = "g"\nversion = "1.0.0"\nsource = "git+https://example.com/g#${COMMIT}"\n`,
    'a 1.0.0, a! 2.0.0, g! 1.0.0 (git)',
  ],
  Go: [
    'go.mod',
    'module m\n\nrequire x.io/a v1.0.0\nrequire (\n\tx.io/b v1.2.0 // indirect\n\tx.io/c v0.1.0\n)\nexclude x.io/a v0.9.0\nreplace (\n\tx.io/b => x.io/fork v1.3.0\n\tx.io/c v0.1.0 => ../c\n)\n',
    'x.io/a! v1.0.0, x.io/fork v1.3.0, x.io/c! (path)',
  ],
  poetry: [
    'poetry.lock',
    '[[package]]\nname = "My_Lib"\nversion = "1.0"\n[[package]]\nname = "b"\nversion = "2.0"\n[[package]]\nname = "c"\nversion = "3.0"\n[package.source]\ntype = "directory"\nurl = "../c"\n',
    'my-lib! 1.0, b 2.0, c! 3.0 (path)',
    { 'pyproject.toml': '[project]\ndependencies = ["my.lib>=1"]\n[tool.poetry.group.dev.dependencies]\nc = "*"\n' },
  ],
  uv: [
    'uv.lock',
    `version = 1\n[[package]]\nname = "me"\nsource = { editable = "." }\n[package.dev-dependencies]\ndev = [{ name = "a" }]\n${['a', 'b'].map((name) => `[[package]]\nname = "${name}"\nversion = "1.0"\nsource = { registry = "https://pypi.org/simple" }\n`).join('')}`,
    'a! 1.0, b 1.0',
  ],
  requirements: [
    'requirements/dev.txt',
    '# pins\n-r base.txt\n-e .\nFlask[async] == 2.0.1 ; python_version > "3" # web\nb==1.0 \\\n    --hash=sha256:00\n    # via flask\nc==2.0\n    # via\n    #   -r dev.in\n    #   b\nd>=1, <2\ne\n-e git+https://example.com/f.git@v1#egg=f\ng @ https://example.com/g.zip\n',
    'flask! 2.0.1, b 1.0, c! 2.0, d! >=1,<2, e! *, f! (git), g! (url)',
  ],
  NuGet: [
    'packages.lock.json',
    '{"version":1,"dependencies":{"net8.0":{"A":{"type":"Direct","resolved":"1.0.0"},"B":{"type":"Transitive","resolved":"2.0.0.1"},"me":{"type":"Project"}}}}',
    'A! 1.0.0, B 2.0.0.1',
  ],
}

for (const [name, [path, text, expected, files]] of Object.entries(CASES)) {
  test(`${name} is read, with either line ending`, async () => {
    assert.is(await read(path, text, files), expected)
    assert.is(await read(path, text.replaceAll('\n', '\r\n'), files), expected)
  })

  test(`${name}: other text is refused, not read as empty`, async () => {
    const outcome = await read(path, '<html> Not found </html>\n').catch(() => 'refused')
    assert.is(outcome, 'refused')
  })
}

test('line endings and trailing spaces change nothing', async () => {
  assert.is(await read('go.mod', 'module a\rrequire b v1.0.0\r'), 'b! v1.0.0')
  assert.is(await read('yarn.lock', 'a@^1: \n  version "1.0.0" \n'), 'a 1.0.0')
})

test("fixtures and vendored copies are not the project's lock files", () => {
  const paths = ['e2e/yarn.lock', 'dev-requirements.txt', 'a/__fixtures__/yarn.lock', 'vendor/x/go.mod', 'notes.txt']
  assert.equal(paths.filter(isLockFile), paths.slice(0, 2))
})

test('versions are ordered as each ecosystem orders them', () => {
  const rising = [
    ['npm', '1.9.0', '1.10.0-beta.2', '1.10.0-beta.10', '1.10.0'],
    ['PyPI', '1.0.dev1', '1.0rc1', '1.0', '1.0.post1', '1!0.1'],
    ['Go', 'v0.0.0-20200101000000-abc', 'v0.0.0-20210101000000-aaa', 'v0.1.0', 'v2.0.0+incompatible'],
    ['NuGet', '4.0.0', '4.0.0.2', '4.0.0.10', '4.0.1-pre'],
  ]
  for (const [ecosystem, ...versions] of rising) {
    assert.equal(
      versions.toReversed().sort((a, b) => compareVersions(ecosystem, a, b)),
      versions,
    )
  }
})

test.run()
