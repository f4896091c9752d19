import * as assert from 'uvu/assert'
import { changeIn, connect } from '../../support/mcp.js'
import { createRepo } from '../../support/sandbox.js'
import { createSuite } from '../../support/suite.js'

const test = createSuite('mcp: rename')

// «old» is renamed, and «old→text» becomes that text. The first file holds the definition.
const MARKED = /«(.+?)(?:→(.+?))?»/g
const CASES = {
  'imports, re-exports, aliases and namespaces': {
    query: 'price',
    files: {
      'a.ts':
        'export function «price»(n: string): number\nexport function «price»(n: unknown) { return n ? «price»("") : 1 }\n',
      'index.ts': "export { «price» } from './a'\nexport { «price» as cost } from './a'\nexport * as all from './a'\n",
      'b.ts':
        "import { «price», «price» as p, cost, all } from './index'\n«price»('') + p('') + cost('') + all.«price»('')\ntype T = typeof «price»\n",
      'c.ts': "import * as ns from './a'\nns.«price»('')\nconst { «price→next: price» } = ns\nprice('')\n",
      'd.ts':
        "import * as ns from './a'\nfunction f() {\n  const { «price»: q, «price→next: price» } = ns\n  return price('') + q('')\n}\nfunction g() {\n  const price = ns.«price»\n  return price('')\n}\n",
      'e.ts':
        "import { «price» } from './a'\nexport const table = { «price→price: next» }\ntable.price('')\nf({ «price→price: next» }, `${«price»('')}`)\n",
      'f.ts': "export async function f() {\n  const { «price» } = await import('./a')\n  return «price»('')\n}\n",
      'g.ts': "import { «price» } from './a'\n// ccc:skip\nfunction hidden() { return «price»('') }\n",
    },
  },
  'namesakes are left, each with its reason': {
    query: 'total',
    files: {
      'a.ts': 'export const «total» = () => 1\n',
      'b.ts':
        "import { «total» } from './a'\n// total\nfunction f(total: number) {\n  return total + 1\n}\nf(«total»(), 'total', { total: 1 })\nunknown().total\n",
      'c.ts': 'export function total() {}\ntotal()\n',
      'd.ts': "import { total } from 'lib'\ntotal()\n",
      'e.vue': '<script>import { total } from "./a"</script>\n',
      'README.md': 'total\n',
    },
    says: [
      /a local name.*\n.*b\.ts:3,4\n/,
      /another definition, total in \S+c\.ts\n.*c\.ts:1,2\n/,
      /imported from lib\n.*d\.ts:1,2\n/,
      /a key or a named argument\n.*b\.ts:6\n/,
      /type is not known\n.*b\.ts:7\n/,
      /in a comment\n.*b\.ts:2/,
      /UNSURE: in code that the map does not read\n.*e\.vue:1/,
      /not code\n.*README\.md:1/,
    ],
  },
  'a default export and JSX': {
    query: 'Card',
    files: {
      'a.tsx': 'export default function «Card»() { return null }\n',
      'index.ts': "export { default as «Card» } from './a'\n",
      'b.tsx':
        "import «Card» from './a'\nimport Tile from './a'\nimport * as ui from './index'\nconst x = <«Card»>Card<Tile /><ui.«Card»></ui.«Card»></«Card»>\n",
    },
  },
  CommonJS: {
    query: 'load',
    files: {
      'a.js': 'function «load»() {}\nmodule.exports = { «load» }\n',
      'b.js':
        "const { «load» } = require('./a')\nconst a = require('./a')\n«load»(a.«load»())\nexports.«load» = «load»\nexports.«load»()\n",
      'c.js': "const «load» = require('./b').«load»\n«load»()\n",
    },
  },
  'overrides, both ways': {
    query: 'Square.area',
    files: {
      'a.ts':
        "import { Shape } from './b'\nexport class Square implements Shape { «area»() { return 1 } }\nclass Big extends Square { override «area»() { return super.«area»() } }\n",
      'b.ts':
        'export interface Shape { «area»(): number }\nclass Circle implements Shape { «area»() { return 3 } }\nclass Field { area() {} }\nconst f = (s: Shape, { «area→next: area» }: Shape, x: Field) => [s.«area»(), area(), x.area()]\nconst g = (any) => any.area()\n',
    },
    says: [/UNSURE: a member of a value whose type is not known\n.*b\.ts:5/],
  },
  'unsure places on request': {
    query: 'Box.size',
    also: ['unsure'],
    files: {
      'a.ts':
        "export class Box {\n  constructor(public «size»: number) { console.log(«size») }\n  get twice() { return this.«size» * 2 }\n}\nconst f = (x, size) => [x.«size», x['«size»'], { «size→next: size» }]\n",
    },
  },
  'CRLF, a byte-order mark and wide characters': {
    query: 'größe',
    files: { 'a.ts': '\ufeffexport const «größe» = "😀日本", x = «größe»\r\n«größe».length\n«größe»\r\n' },
  },
  'a file that the grammar loses track of': {
    query: 'mix',
    files: {
      'a.ts': 'export const «mix» = Object.assign\n',
      'b.ts': `import { «mix» } from './a'
export interface I {
  <t = any>(value: t[], options?: O): A<t>
  <t = any>(value: Set<t>, options?: O): S<t>
  <t extends object>(value: t, options?: O): t
}
const table: I = {
  object<t extends object = any>(props: t): t {
    return «mix»(() => other(props))
  }
} as any
export const x: I = make(false)
«mix»(x, x.mix)
`,
    },
  },
  'a definition after call signatures without semicolons': {
    query: 'act',
    files: {
      'a.ts':
        'interface I {\n  <T extends F>(a: T): T\n  // named\n  <T extends F>(a: string, b: T): T\n}\nexport const «act»: I = make(false)\nmix(«act»)\n',
      'b.ts': "import { «act» } from './a'\n«act»()\n",
    },
  },
  Python: {
    query: 'Cart',
    files: {
      'a.py':
        '__all__ = ["«Cart»"]\nclass «Cart»:\n    def copy(self) -> "«Cart»":\n        """Cart"""\n        return «Cart»()\n',
      'b.py': 'from .a import «Cart», «Cart» as C\nfrom . import a\nprint(f"{«Cart»}", C, a.«Cart»(), Cart=1)\n',
      '__init__.py': 'from .a import *\n',
    },
  },
  'a Python global': {
    query: 'count',
    files: {
      'a.py':
        '«count» = 0\n«count» = 1\ndef f():\n    global «count»\n    «count» = «count» + 1\ndef g():\n    count = 2\n    return count\n',
    },
  },
  Go: {
    query: 'Reader.Fetch',
    files: {
      'a.go':
        'package p\ntype Reader interface { «Fetch»() int }\ntype File struct{}\nfunc (f File) «Fetch»() int { return 1 }\n',
      'b.go': 'package p\nfunc use(r Reader, f File) int { return r.«Fetch»() + f.«Fetch»() }\n',
    },
  },
  'a Go field, in literals too': {
    query: 'Config.Limit',
    files: {
      'a.go':
        'package p\ntype Config struct{ «Limit» int }\ntype Other struct{ Limit int }\nfunc f(c Config) any { return []any{Config{«Limit»: c.«Limit»}, Other{Limit: 1}} }\n',
    },
  },
  'a Go type that a field is named after': {
    query: 'clock',
    files: {
      'a.go':
        'package p\ntype «clock» struct{}\ntype Timer struct{ clock *«clock» }\nvar t = Timer{clock: &«clock»{}}\n',
    },
  },
  'a field of an interface, in typed literals too': {
    query: 'Options.depth',
    files: {
      'a.ts':
        'interface Options { «depth»: number }\nconst depth = 1\nconst a: Options = { «depth»: depth }\nconst b = { «depth→next: depth» } satisfies Options\na.«depth»\nf({ depth: 2 })\n',
    },
    says: [/UNSURE: a key or a named argument\n.*a\.ts:6/],
  },
  'a field of a data class': {
    query: 'Point.left',
    files: {
      'a.py': '@dataclass\nclass Point:\n    «left»: int\ndef f(left):\n    return Point(«left»=left).«left»\n',
    },
  },
  'a Rust field': {
    query: 'Span.low',
    files: {
      'a.rs':
        'struct Span { «low»: u8 }\nfn f(low: u8, s: Span) -> [Span; 2] { [Span { «low→next: low» }, Span { «low»: s.«low» }] }\n',
    },
  },
  Java: {
    query: 'Wallet',
    files: {
      'Wallet.java': 'package p;\nclass «Wallet» { «Wallet»() {} «Wallet»(int n) {} }\n',
      'B.java': 'package p;\nclass B { «Wallet» w = new «Wallet»(1); }\n',
    },
    says: [/move it to next\.java/],
  },
  C: {
    query: 'twice',
    files: {
      'a.c': '#include "a.h"\nint «twice»(int n) { return n * 2; }\n',
      'a.h': 'int «twice»(int n);\n',
      'b.c': '#include "a.h"\nint main(void) { return «twice»(1); }\n',
    },
  },
  Rust: {
    query: 'half',
    files: {
      'a.rs':
        'pub fn «half»(n: u8) -> u8 { n / 2 }\nmod tests {\n    use super::«half»;\n    fn t() { assert_eq!(«half»(2), 1); }\n}\n',
    },
  },
}

const REFUSALS = {
  files: {
    'a.ts':
      'export function one() {}\nexport function two() {}\nexport class Base { first() {} }\nclass Error2 extends Error { override toString() { return "" } }\n',
    'b.ts':
      "import { one, Base } from './a'\nconst mine = 1\nfunction f(inner) { return one() }\nfunction g(apart) { return fetch(apart) }\nclass Sub extends Base { second() {} }\n",
    'c.ts': 'export const sibling = 1\n',
    'index.ts': "export * from './a'\nexport * from './c'\n",
  },
  rows: [
    ['one', 'two', /two is taken, by two at a\.ts:2/],
    ['one', 'mine', /mine is taken, at b\.ts:2/],
    ['one', 'inner', /inner is taken, at b\.ts:3/],
    ['one', 'fetch', /fetch is taken, at b\.ts:4/],
    ['one', 'sibling', /among the names that index\.ts offers/],
    ['Base.first', 'second', /by Sub\.second/],
    ['Sub.second', 'first', /by Base\.first/],
    ['toString', 'show', /overrides something that is not in this repository/],
    ['one', 'class', /reserved word/],
    ['one', 'one', /its name already/],
    ...['1x', 'a b', 'a.b', 'a(){};b'].map((name) => ['one', name, /not an identifier/]),
  ],
}

// One server follows all the cases, as it would a session's edits.
const repo = createRepo()
let tools
test.before(async () => {
  tools = await connect(repo)
})
test.before.each(() => void repo.git('clean', '-qdf'))
test.after(() => tools.client.close())

for (const [title, { query, files, also, says = [] }] of Object.entries(CASES)) {
  test(title, async () => {
    const each = (replace) =>
      Object.fromEntries(Object.entries(files).map(([path, text]) => [`src/${path}`, text.replace(MARKED, replace)]))
    const [before, after] = [each((_, old) => old), each((_, __, text = 'next') => text)]
    const onDisk = () => Object.fromEntries(Object.keys(before).map((path) => [path, repo.read(path)]))
    repo.write(before)
    const handle = await tools.handle(query, Object.keys(before)[0])
    const staged = await tools.call('edit_rename', { handle, name: 'next', also })
    assert.equal(onDisk(), before)
    await tools.call('edit_apply', { change: changeIn(staged) })
    assert.equal(onDisk(), after)
    for (const pattern of says) assert.match(staged, pattern)
  })
}

test('an invalid or colliding name is refused', async () => {
  repo.write(REFUSALS.files)
  for (const [query, name, reason] of REFUSALS.rows) {
    await tools.refuses('edit_rename', { handle: await tools.handle(query), name }, reason)
  }
  const handle = await tools.handle('one')
  await tools.refuses('edit_rename', { handle, name: 'three', also: ['c.ts:9'] }, /was left at c\.ts:9/)
  assert.match(await tools.call('edit_rename', { handle, name: 'apart' }), /Staged/)
  assert.match(await tools.call('edit_rename', { handle: await tools.handle('first'), name: 'delete' }), /Staged/)
})

test.run()
