// Each case is a small project, a file in it, and everything that the file calls. Same-named decoys must not be chosen.
import * as assert from 'uvu/assert'
import { openLazyMap } from '../../../src/codemap/lazy.ts'
import { calledFrom, mapOf } from '../../support/code-map.js'
import { workspaceWith } from '../../support/model-call.js'
import { createSuite } from '../../support/suite.js'

const test = createSuite('resolver')

const CASES = {
  'ES re-exports, defaults and namespaces': {
    'main.ts': `import make, { b as c } from './lib/index.js'\nimport * as all from './lib'\nmake(); c(); all.deep.d()`,
    'lib/index.ts': `export { default } from './a'\nexport { a as b } from './a'\nexport * from './more'`,
    'lib/more.ts': `export * from './index'\nexport * as deep from './d'`,
    'lib/a.ts': 'export default function build() {}\nexport const a = () => 1',
    'lib/d.ts': 'export function d() {}',
    'other/a.ts': 'export function a() {}\nexport function make() {}',
    calls: ['lib/a.ts#build', 'lib/a.ts#a', 'lib/d.ts#d'],
  },
  CommonJS: {
    'main.js': `const Thing = require('./thing')\nconst { a: x, b } = require('./util')\nnew Thing().run(); x(); b(); require('./more').c()`,
    'thing.js': 'function Widget() {}\nWidget.prototype.run = function () {}\nmodule.exports = Widget',
    'util.js': 'function a() {}\nmodule.exports = { a, b() {} }',
    'more.js': 'exports.c = () => 1',
    calls: [
      'thing.js#Widget.run',
      'thing.js#Widget',
      'util.js#exports.a',
      'util.js#a',
      'util.js#exports.b',
      'more.js#c',
    ],
  },
  'tsconfig paths, workspaces and package imports': {
    'app/main.ts': `import { a } from '@/a'\nimport b from '@x/lib'\nimport { c } from '@x/lib/c'\nimport { d } from '#d'\na(); b(); c(); d()`,
    'package.json': '{"workspaces":["*"]}',
    'base.json': '\uFEFF{ // shared\n"compilerOptions":{"paths":{"@/*":["app/src/*"]},}}',
    'app/tsconfig.json': '{"extends":"../base"}',
    'app/package.json': '{"imports":{"#d":"./src/d.js"}}',
    'app/src/a.ts': 'export function a() {}',
    'app/src/d.ts': 'export function d() {}',
    'pkg/package.json': '{"name":"@x/lib","exports":{".":{"import":"./dist/entry.js"},"./*":"./dist/*.js"}}',
    'pkg/src/entry.ts': 'export default function b() {}',
    'pkg/src/c.ts': 'export function c() {}',
    calls: ['app/src/a.ts#a', 'pkg/src/entry.ts#b', 'pkg/src/c.ts#c', 'app/src/d.ts#d'],
  },
  'receivers by field, result, element and base': {
    'main.ts': `import { Repo, find } from './repo'
      class S { constructor(private repo: Repo) {}
        async go(find: () => void, any) { find(); any.drop(); for (const row of await this.repo.rows()) row.save(); this.repo.close() } }`,
    'repo.ts': `class Base { close() {} }\nexport class Row { save() {}\ndrop() {} }
      export class Repo extends Base { async rows(): Promise<Row[]> { return [] }\nsave() {} }\nexport function find() {}`,
    calls: ['repo.ts#Repo.rows', 'repo.ts#Row.save', 'repo.ts#Base.close'],
  },
  JSDoc: {
    'main.js': `/** @import A from './a' */\n/** @typedef {import('./a').B} B */\n/**\n * @param {A} a\n * @param {B=} b\n */\nfunction f(a, b) { a.x(); b.x() }`,
    'a.js': 'export default class A { x() {} }\nexport class B { x() {} }',
    calls: ['a.js#A.x', 'a.js#B.x'],
  },
  Python: {
    'tests/main.py': `import shop.cart\nfrom shop import total as t\nclass Mine(shop.cart.Cart):\n  def go(self, other: "Mine | None"):\n    other.add()\n    self.item.cost()\nt()\nMine()\ndef f(t): t()\n`,
    'src/shop/__init__.py': 'from .sums import *\n',
    'src/shop/sums.py': 'def total(): pass\n',
    'src/shop/cart.py':
      'class Item:\n  def cost(self): pass\nclass Cart:\n  def __init__(self):\n    self.item = Item()\n  def add(self): pass\n',
    'old/sums.py': 'def total(): pass\n',
    calls: [
      'src/shop/cart.py#Cart.add',
      'src/shop/cart.py#Item.cost',
      'src/shop/sums.py#total',
      'tests/main.py#Mine',
      'src/shop/cart.py#Cart.__init__',
    ],
  },
  Go: {
    'main.go':
      'package main\nimport "example.com/m/v2/db"\nfunc main() {\n s, err := db.Open()\n s.Close()\n for _, r := range s.Rows { r.Close() }\n help()\n}\n',
    'help.go': 'package main\nfunc help() {}\n',
    'go.mod': 'module example.com/m/v2\r\n',
    'db/a.go':
      'package db\ntype conn struct{}\ntype Row struct{}\ntype Store struct {\n *conn\n Rows []*Row\n}\nfunc Open() (*Store, error) {}\nfunc help() {}\n',
    'db/b.go': 'package db\nfunc (c *conn) Close() {}\nfunc (r Row) Close() {}\n',
    calls: ['db/a.go#Open', 'db/b.go#conn.Close', 'db/b.go#Row.Close', 'help.go#help'],
  },
  Rust: {
    'tests/main.rs':
      'use my_crate::{net::{self, Conn as C}, top};\nuse std::fs;\n#[test]\nfn t() { let c = C::open().unwrap(); assert!(c.is_up(), "x"); net::ping(); top(); fs::read(); }',
    'Cargo.toml': '[package]\nname = "my-crate"\n',
    'src/lib.rs': 'pub mod net;\nmod top;\npub use top::top;',
    'src/top.rs': 'pub fn top() {}',
    'src/net/mod.rs':
      'mod state;\npub struct Conn;\nimpl Conn { pub fn open() -> Result<Self, E> {} }\npub fn ping() {}',
    'src/net/state.rs': 'use super::*;\nimpl Conn { pub fn is_up(&self) -> bool {} }',
    'fixture/Cargo.toml': '[package]\nname = "std"\n',
    'fixture/src/lib.rs': 'pub mod fs { pub fn read() {} }',
    calls: ['src/net/mod.rs#Conn.open', 'src/net/state.rs#Conn.is_up', 'src/net/mod.rs#ping', 'src/top.rs#top'],
  },
  Java: {
    'a/Main.java':
      'package a;\nimport b.*;\nimport static b.Store.open;\nclass Main extends Base { Store s; void go() { s.put(1, 2); put(); var t = open(); t.put(1); } void put(int a) {} }',
    'a/Base.java': 'package a;\nclass Base { void put() {} }',
    'b/Store.java':
      'package b;\npublic class Store { public static Store open() {} public void put(int a) {} public void put(int a, int b) {} }',
    'c/Store.java': 'package c;\npublic class Store { public void put(int a, int b) {} }',
    calls: ['b/Store.java#Store.put~2', 'a/Base.java#Base.put', 'b/Store.java#Store.open', 'b/Store.java#Store.put'],
  },
  'C#': {
    'Main.cs':
      'using Data;\nnamespace App.Web;\npartial class Main { Store Store { get; } void Go(Store s) { s?.Put(); this.Other(); Util.Help(); var l = new Log(); } }',
    'Part.cs': 'namespace App.Web { partial class Main { void Other() {} } }',
    'Util.cs': 'global using Logs;\nnamespace App { static class Util { public static void Help() {} } }',
    'Store.cs': 'namespace Old { class Store { public void Put() {} } }\nnamespace Logs { class Log {} }',
    'Data.cs': 'namespace Data { class Store { public void Put() {} } }',
    calls: ['Data.cs#Store.Put', 'Part.cs#Main.Other', 'Util.cs#Util.Help', 'Store.cs#Log'],
  },
  C: {
    'src/main.c':
      '#include "lib/all.h"\nstatic int own(void) { return 1; }\nint main(void) { add(own(), TWICE(2)); }\n',
    'include/lib/all.h': '#include "add.h"\n#define TWICE(x) (2 * (x))\n',
    'include/lib/add.h': 'int add(int, int);\n',
    'src/add.c': 'int add(int a, int b) { return a + b; }\nstatic int own(void) { return 2; }\n',
    calls: ['src/add.c#add', 'src/main.c#own', 'include/lib/all.h#TWICE'],
  },
  'C++': {
    'main.cc': '#include "q.h"\nvoid f(std::unique_ptr<a::b::Queue> q) { q->push(1); a::b::make().size(); }\n',
    'q.h':
      'namespace a { namespace b { class Queue { public: void push(int x); int size() { return 0; } };\nQueue make(); } }\n',
    'q.cc': '#include "q.h"\nvoid a::b::Queue::push(int x) {}\n',
    calls: ['q.cc#Queue.push', 'q.h#Queue.size', 'q.h#make'],
  },
  Zig: {
    'main.zig':
      'const lib = @import("lib.zig");\nconst List = lib.List;\ntest "adds" { var l = try List.init(); l.add(1); lib.top(); }\n',
    'lib.zig':
      'pub const List = struct {\n const Self = @This();\n pub fn init() !Self {}\n pub fn add(self: *Self, x: u8) void {}\n};\npub fn top() void {}\n',
    calls: ['lib.zig#List.init', 'lib.zig#List.add', 'lib.zig#top'],
  },
}

for (const [title, { calls, ...files }] of Object.entries(CASES)) {
  test(`${title}: forwards, backwards and lazily`, async () => {
    const [path] = Object.keys(files)
    const { map, folder } = await mapOf(files)
    assert.equal(calledFrom(map, path), calls)
    const calledBack = (some) =>
      calls.filter((id) => some.definition(id) && some.callers(some.definition(id)).some((edge) => edge.path === path))
    assert.equal(calledBack(map), calls)
    const cold = await workspaceWith({ CCG_CACHE_DIR: folder.path('../cold') }, folder)
    assert.equal(await openLazyMap(cold, 'HEAD').ask(calledBack), calls)
    for (const other of map.dependencies(path)) assert.ok(map.dependents(other).includes(path), other)
  })
}

test('Protobuf messages are found through imports and packages', async () => {
  const { map } = await mapOf({
    'api/s.proto':
      'package api;\nimport "common/m.proto";\nservice S { rpc Get(common.Id) returns (Reply); }\nmessage Reply {}\n',
    'common/m.proto': 'package common;\nmessage Id {}\n',
  })
  assert.equal(
    map.edgesFrom('api/s.proto').map(({ from, to }) => `${from.qualifiedName} ${to.id}`),
    ['S.Get common/m.proto#Id', 'S.Get api/s.proto#Reply'],
  )
})

test('a call on an unknown receiver is listed with its candidates and is no edge', async () => {
  const { map } = await mapOf({
    'a.js': 'export class A { log() {} }',
    'b.js': 'export const f = (x) => { x.log(); console.log() }',
  })
  const [log] = map.definitions('A.log')
  assert.equal(map.callers(log), [])
  assert.equal(
    map.possibleCallers(log).map(({ use }) => use.qualifier),
    ['x'],
  )
})

test('a call to what was mixed into a function is ambiguous', async () => {
  const { map } = await mapOf({ 'a.js': 'exports.use = function () {}', 'b.js': 'function app() {}\napp.use()' })
  assert.is(map.possibleCallers(map.definition('a.js#use')).length, 1)
})

test('a method knows what it overrides, in Go by its method set', async () => {
  const { map } = await mapOf({
    'a.ts': 'interface I { m(): void }\nclass B implements I { m() {} }\nclass C extends B { m() {} }',
    'a.go':
      'package a\ntype R interface { Read() }\ntype W interface {\n Read()\n Write()\n}\ntype F struct{}\nfunc (F) Read() {}\n',
  })
  const overridden = (name) => map.overridden(map.definitions(name)[0]).map(({ qualifiedName }) => qualifiedName)
  assert.equal([overridden('C.m'), overridden('F.Read')], [['B.m', 'I.m'], ['R.Read']])
})

test('an import is missing only where every name of the module is known', async () => {
  const modules = {
    'plain.js': ['export const other = 1', 'missing'],
    'object.js': ['module.exports = { other: 1 }', 'missing'],
    'value.js': ['module.exports = { x: 1 }', 'found'],
    'taken.js': ["export const { x } = require('pkg')", 'found'],
    'through.js': ["export * from 'pkg'", 'unknown'],
    'spread.js': ['module.exports = { ...all }', 'unknown'],
    'loop.js': ['for (const k of keys) exports[k] = 1', 'unknown'],
    'umd.js': ['(function (root) { root.x = 1 })(this)', 'unknown'],
    'broken.js': ['export const = }', 'unknown'],
  }
  const main = [...Object.keys(modules), 'gone.js']
    .map((path, at) => `import { x as x${at} } from './${path}'`)
    .join('\n')
  const { map } = await mapOf({
    'main.js': main,
    ...Object.fromEntries(Object.entries(modules).map(([path, [text]]) => [path, text])),
  })
  const statuses = map.file('main.js').imports.map((each) => map.resolveImport('main.js', each).status)
  assert.equal(statuses, [...Object.values(modules).map(([, status]) => status), 'no-module'])
})

test('names that stand for each other end', async () => {
  const { map } = await mapOf({
    'a.ts': 'var a = b, b = a\na.x(); a()\nclass C extends D {}\nclass D extends C {}\nnew C().m()',
  })
  assert.equal(map.ambiguousIn('a.ts'), [])
  assert.ok(calledFrom(map, 'a.ts').includes('a.ts#C'))
})

test.run()
