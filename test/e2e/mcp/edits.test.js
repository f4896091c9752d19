import { chmodSync, linkSync, readFileSync, renameSync, statSync, symlinkSync } from 'node:fs'
import * as assert from 'uvu/assert'
import { agentIn, repoWithAgent } from '../../support/agent.js'
import { recorded } from '../../support/guard.js'
import { changeIn, withServer } from '../../support/mcp.js'
import { TOKEN } from '../../support/samples.js'
import { createRepo, scratch } from '../../support/sandbox.js'
import { createSuite } from '../../support/suite.js'

const test = createSuite('mcp: edits')
const CART = `// Copyright 2024
/** Adds. */
export function add(a, b) {
  return a + b // é😀
}

export class Cart {
  /** Old. */
  total() {
    return add(1, 2)
  }

  clear() {}
}
`
const asSavedOnWindows = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`

test('each edit changes only its own bytes, keeps the mode, and is reverted exactly', async () => {
  const repo = createRepo({ files: { 'cart.js': asSavedOnWindows(CART) } })
  chmodSync(repo.path('cart.js'), 0o751)
  const total = '  total() {\n    return add(1, 2)\n  }'
  const rows = [
    ['edit_replace', 'total', { code: 'total() {\n  return `a\nb`\n}' }, total, '  total() {\n    return `a\nb`\n  }'],
    [
      'edit_replace',
      'total',
      { code: '  /** New. */\n  total() {}\n' },
      `  /** Old. */\n${total}`,
      '  /** New. */\n  total() {}',
    ],
    ['edit_insert', 'total', { position: 'before', code: 'size() {}' }, '  /** Old', '  size() {}\n\n  /** Old'],
    [
      'edit_insert',
      'clear',
      { position: 'after', code: 'size() {\n  go()\n}' },
      'clear() {}',
      'clear() {}\n\n  size() {\n    go()\n  }',
    ],
    ['edit_delete', 'total', {}, `  /** Old. */\n${total}\n\n`, ''],
    ['edit_delete', 'clear', {}, '\n  clear() {}\n', ''],
    ['edit_delete', 'add', { force: true }, /\/\*\* Adds.*?\}\n/s, ''],
    ['edit_text', undefined, { path: 'cart.js', old: 'b // é😀\n}', new: "'$&'\n}" }, 'b // é😀\n}', () => "'$&'\n}"],
  ]
  await withServer(repo, async (tools) => {
    for (const [name, query, args, old, now] of rows) {
      const staged = await tools.edit(name, { ...args, handle: query && (await tools.handle(query)) })
      assert.match(staged, /\n@@ .* @@\n/)
      assert.is(repo.read('cart.js'), asSavedOnWindows(CART.replace(old, now)))
      await tools.call('edit_revert', { change: changeIn(staged) })
      assert.is(repo.read('cart.js'), asSavedOnWindows(CART))
      assert.is(statSync(repo.path('cart.js')).mode & 0o7777, 0o751)
    }
  })
  assert.is(repo.git('status', '--porcelain', '--untracked-files=all'), 'M cart.js')
})

test('stale handles, changed files and reverts over later work are refused', async () => {
  const repo = createRepo({ files: { 'cart.js': CART, 'b.js': "import { add } from './cart.js'\nadd()\n" } })
  const change = await withServer(repo, async (tools) => {
    const [add, clear] = [await tools.handle('add'), await tools.handle('clear')]
    await tools.refuses('edit_delete', { handle: add }, /used in 3 places/)
    repo.write({ 'cart.js': `\n${CART.replace('é😀', 'a new comment')}` })
    await tools.refuses('edit_replace', { handle: add, code: 'const add = 1' }, /stale: add in cart\.js has changed/)
    await tools.edit('edit_delete', { handle: clear })
    await tools.refuses('edit_delete', { handle: clear }, /stale: its definition is gone/)

    const staged = changeIn(await tools.call('edit_rename', { handle: await tools.handle('add'), name: 'sum' }))
    const [cart, b] = [repo.read('cart.js'), repo.read('b.js')]
    repo.write({ 'b.js': `${b}// mine\n` })
    await tools.refuses('edit_apply', { change: staged }, /b\.js changed after \w+ was staged/)
    assert.is(repo.read('cart.js'), cart)
    repo.write({ 'b.js': b })
    await tools.call('edit_apply', { change: staged })
    assert.match(await tools.call('references', { symbol: 'sum' }), '3 references in 2 files')
    await tools.refuses('edit_apply', { change: staged }, /applied already/)
    return staged
  })
  await withServer(repo, async (tools) => {
    const b = repo.read('b.js')
    repo.write({ 'b.js': `${b}// later\n` })
    await tools.refuses('edit_revert', { change }, /b\.js changed after \w+ was applied/)
    assert.match(repo.read('cart.js'), 'function sum')
    repo.write({ 'b.js': b })
    await tools.call('edit_revert', { change })
    assert.match(repo.read('cart.js'), 'function add')
  })
})

test('several edits make one change, which may create a file', async () => {
  const repo = createRepo({ files: { 'cart.js': CART } })
  await withServer(repo, async (tools) => {
    let change = changeIn(await tools.call('edit_delete', { handle: await tools.handle('total') }))
    change = changeIn(await tools.call('edit_delete', { handle: await tools.handle('add'), change }))
    change = changeIn(await tools.edit('edit_text', { path: 'lib/new.js', old: '', new: 'go()\n', change }))
    assert.is(repo.read('cart.js'), '// Copyright 2024\n\nexport class Cart {\n  clear() {}\n}\n')
    assert.is(repo.read('lib/new.js'), 'go()\n')
    await tools.call('edit_revert', { change })
    assert.is(repo.git('status', '--porcelain'), '')
    assert.match(await tools.call('edit_revert', { change }), 'Dropped')
    await tools.refuses('edit_apply', { change }, /no change/)
    await tools.refuses('edit_text', { path: 'cart.js', old: 'return', new: '' }, /2 times, at lines 4, 10/)
  })
})

test('an edit may not break the syntax, but a broken file may be edited', async () => {
  const files = {
    'a.ts': 'const a = 1\n',
    'b.java': 'class B { void f( { } int x = 1; }\nclass C { int y = 2; }\n',
    'c.json': '{"a": 1}\n',
  }
  await withServer(createRepo({ files }), async (tools) => {
    const reason = /would break the syntax of \S+ at line \d/
    await tools.refuses('edit_replace', { handle: await tools.handle('a'), code: 'const a = (' }, reason)
    await tools.refuses('edit_text', { path: 'c.json', old: '}', new: '' }, reason)
    await tools.refuses('edit_text', { path: 'new.go', old: '', new: 'package p\nfunc {' }, reason)
    await tools.refuses('edit_text', { path: 'b.java', old: '2;', new: '(2;' }, reason)
    await tools.edit('edit_text', { path: 'b.java', old: '2;', new: '3;' })
  })
})

test('nothing is written outside the root, through a link, into .git or over a secret', async () => {
  const files = { '.gitignore': 'out/\n', 'sub/a.txt': 'x\n', 'key.js': `export const token = '${TOKEN}'\n` }
  const repo = createRepo({ files })
  const outside = repo.at(scratch())
  outside.write({ 'a.txt': 'x\n', 'hard.txt': 'x\n' })
  symlinkSync(outside.root, repo.path('link'))
  symlinkSync(outside.path('a.txt'), repo.path('file-link'))
  linkSync(outside.path('hard.txt'), repo.path('hard.txt'))
  repo.git('init', '-q', 'nested')
  repo.git('init', '-q', '--bare', 'bare')
  repo.write({ 'latin.txt': Buffer.from('x\xe9\n', 'latin1'), '.env': 'x\n' })
  const refused = [
    [/outside the repository/, '../a.txt', 'sub/../../a.txt', outside.path('a.txt')],
    [/symbolic link/, 'link/a.txt', 'link/new.txt', 'file-link'],
    [
      /part of \.git/,
      '.git/config',
      '.GIT/config',
      'sub/.Git/x',
      'nested/.git/config',
      '.g\u200cit/x',
      'GIT~1/x',
      '.git./x',
    ],
    [/repository of its own/, 'nested/a.txt', 'bare/config'],
    [/git ignores it/, 'out/a.txt'],
    [/may hold credentials/, '.env'],
    [/not a regular file/, 'sub', '.'],
    [/not UTF-8/, 'latin.txt'],
  ]
  await withServer(repo, async (tools) => {
    for (const [reason, ...paths] of refused) {
      for (const path of paths) await tools.refuses('edit_text', { path, old: 'x', new: 'y' }, reason)
    }
    await tools.edit('edit_text', { path: 'hard.txt', old: 'x', new: 'y' })
    const code = "export const token = '[REDACTED]' // moved"
    await tools.refuses('edit_replace', { handle: await tools.handle('token'), code }, /would overwrite it/)
    assert.not.match(await tools.call('edit_text', { path: 'key.js', old: 'const', new: 'let' }), TOKEN)

    const change = changeIn(await tools.call('edit_text', { path: 'sub/a.txt', old: 'x', new: 'y' }))
    renameSync(repo.path('sub'), repo.path('moved'))
    symlinkSync(outside.root, repo.path('sub'))
    await tools.refuses('edit_apply', { change }, /changed after/)
  })
  for (const name of ['a.txt', 'hard.txt']) assert.is(readFileSync(outside.path(name), 'utf8'), 'x\n')
})

test('an agent cannot switch its hooks off with it, and its edits are credited to its request', async () => {
  const repo = repoWithAgent('claude', { 'cart.js': CART })
  const agent = agentIn(repo, 'claude', 'one')
  await agent.prompt('Drop the clear method')
  await withServer(repo, async (tools) => {
    const off = { path: '.claude/settings.json', old: '"hooks": {', new: '"disableAllHooks": true, "hooks": {' }
    await tools.refuses('edit_text', off, /how the guard is hooked/)
    const change = changeIn(await tools.edit('edit_text', { path: 'cart.js', old: 'clear', new: 'empty' }))
    await agent.fire({
      hook_event_name: 'PostToolUse',
      cwd: repo.root,
      tool_name: 'mcp__ccg__edit_apply',
      tool_input: { change },
    })
    const [prompt, edit] = recorded(repo, 'agent')
    assert.equal([edit.request, edit.files], [prompt.id, [{ path: 'cart.js', lines: [[13, 13]] }]])
    assert.match(await tools.call('prompts'), /Drop the clear method\n {2}cart\.js:13-13 \(exact/)
  })
})

test.run()
