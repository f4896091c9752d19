import { symlinkSync } from 'node:fs'
import * as assert from 'uvu/assert'
import { shellQuote } from '../../../src/text.ts'
import { diverged, MARKERS, OPEN, SAFE, together, unmergedPaths } from '../../support/conflicts.js'
import { recorded } from '../../support/guard.js'
import { cli, commitUnguarded, succeeded } from '../../support/sandbox.js'
import { createSuite } from '../../support/suite.js'
import { openTerminal } from '../../support/terminal.js'

const test = createSuite('resolve')
const renamed = (sides, name) =>
  Object.fromEntries(Object.entries(sides).map(([side, text]) => [side, text.replace(/limit|mode/, name)]))

function stopped(files, options) {
  const repo = diverged(files, options)
  assert.is(repo.with(options?.env).tryGit('merge', 'topic').status, 1)
  return repo
}

test('after a merge without the driver it lists, resolves and takes a side', () => {
  const repo = stopped({ 'a.js': SAFE, 'src/b.js': together(SAFE, OPEN) }, { guarded: false })
  const listing = repo.ccg('resolve')
  assert.is(listing.status, 1)
  assert.match(
    listing.stdout,
    /ours HEAD +│ theirs topic\n\+ export const mode = 'fast' +│ \+ export const mode = 'careful'/,
  )
  assert.match(repo.read('a.js'), MARKERS)
  assert.equal(
    repo.json('resolve', '--auto').files.map(({ state }) => state),
    ['resolved', 'open'],
  )
  const partly = repo.read('src/b.js')
  succeeded(repo.ccg('resolve', '--markers'))
  assert.is.not(repo.read('src/b.js'), partly)
  assert.is(repo.ccg('resolve', '--ours', 'a.js').status, 2)
  assert.match(succeeded(repo.at('src').ccg('resolve', '--ours', 'b.js')).stdout, 'git merge --continue')
  assert.is(repo.git('show', ':src/b.js'), together(SAFE, OPEN).ours.trim())
})

test('a merge finished by hand is checked for semantic conflicts, and recorded once', () => {
  const repo = stopped({
    'a.js': OPEN,
    'b.js': SAFE,
    'lib.js': { base: 'export function old() {}\n', ours: 'export function fresh() {}\n' },
    'use.js': { theirs: "import { old } from './lib.js'\nold()\n" },
  })
  succeeded(repo.ccg('resolve', '--ours'))
  assert.is(repo.with({ GIT_EDITOR: 'false' }).tryGit('commit').status, 1)
  assert.match(succeeded(repo.tryGit('commit', '--no-edit')).output, '1 semantic conflict')
  const merges = recorded(repo, 'merge').map(({ incoming, resolved }) => [incoming, resolved.map(({ path }) => path)])
  assert.equal(merges, [[[repo.git('rev-parse', 'topic')], ['b.js']]])
})

test('edits made by hand are kept, and lines that only look like markers stay text', () => {
  const heading = (title) => `${title}\n=======\n`
  const sides = { base: 'Start\n', ours: heading('Fast'), theirs: heading('Careful') + heading('More') }
  const repo = stopped({ 'a.rst': { ...sides, theirs: `${sides.theirs}x\n` }, 'b.js': SAFE }, { guarded: false })
  repo.git('checkout', '--conflict=diff3', 'a.rst')
  repo.write({ 'a.rst': `mine\n${repo.read('a.rst')}`, 'b.js': `// mine\n${repo.read('b.js')}` })
  repo.ccg('resolve', '--auto')
  succeeded(repo.ccg('resolve', '--theirs'))
  assert.is(repo.read('a.rst'), `mine\n${sides.theirs}x\n`)
  assert.is(repo.read('b.js'), `// mine\n${SAFE.theirs}`)
})

test('a file that holds one side and no markers is accepted only by name', () => {
  const repo = stopped({ 'a.js': OPEN }, { guarded: false })
  repo.write({ 'a.js': OPEN.ours })
  assert.is(repo.ccg('resolve', '--accept').status, 1)
  succeeded(repo.ccg('resolve', '--accept', 'a.js'))
})

test('each special conflict is named and left to a person, who can take a side', () => {
  const moved = 'a file long enough\nto be seen as renamed\n'
  const repo = diverged({
    'binary.dat': { base: '\0a', ours: '\0b', theirs: '\0c' },
    'both.txt': { ours: 'e\n', theirs: 'f\n' },
    'ours-gone.txt': { base: 'a\n', ours: null, theirs: 'b\n' },
    'theirs-gone.txt': { base: 'c\n', ours: 'd\n', theirs: null },
    'old.txt': { base: moved, ours: null, theirs: null },
    'our-name.txt': { ours: moved },
    'their-name.txt': { theirs: moved },
  })
  for (const [branch, digit] of [
    ['topic', '1'],
    ['main', '2'],
  ]) {
    repo.git('switch', '-q', branch)
    symlinkSync(branch, repo.path('link'))
    repo.git('add', 'link')
    repo.git('update-index', '--add', '--cacheinfo', `160000,${digit.repeat(40)},module`)
    commitUnguarded(repo, 'Link', {})
  }
  repo.tryGit('merge', 'topic')
  assert.equal(Object.fromEntries(repo.json('resolve', '--auto').files.map(({ path, special }) => [path, special])), {
    'binary.dat': 'binary',
    'both.txt': 'both-added',
    link: 'symlink',
    module: 'submodule',
    'old.txt': 'both-deleted',
    'our-name.txt': 'added-by-us',
    'ours-gone.txt': 'deleted-by-us',
    'their-name.txt': 'added-by-them',
    'theirs-gone.txt': 'deleted-by-them',
  })
  succeeded(repo.ccg('resolve', '--theirs'))
  assert.is(repo.git('write-tree'), repo.git('rev-parse', 'topic^{tree}'))
  assert.is(repo.git('diff', '--ignore-submodules'), '')
})

test('a config file that is itself in conflict can be resolved', () => {
  const config = (most) => `{"policy": {"CCG_MERGE_MAX_CONFLICTS": ${most}}}\n`
  const repo = stopped({ '.ccg/config.json': { base: config(5), ours: config(7), theirs: config(6) } })
  assert.match(repo.read('.ccg/config.json'), MARKERS)
  succeeded(repo.ccg('resolve', '--theirs'))
  assert.is(repo.read('.ccg/config.json'), config(6))
})

test('on a terminal each conflict is accepted, edited, given a side or marked again', async () => {
  const files = {
    'a.js': together(SAFE, renamed(OPEN, 'second'), renamed(OPEN, 'third')),
    'b.js': together(SAFE, renamed(SAFE, 'other')),
  }
  const repo = stopped(files, { env: { CCG_MERGE_AUTO: 'hold' } })
  const editor = `f() { echo "export const second = 'edited'" >"$1"; }; f`
  const terminal = openTerminal(repo.with({ GIT_EDITOR: editor }), `node ${shellQuote(cli)} resolve`, { rows: 200 })
  const pick = async (conflict, steps) => {
    await terminal.waitFor(new RegExp(`${conflict}[^]*Quit`))
    terminal.press(...Array(steps).fill('Down'), 'Enter')
  }
  try {
    await pick('a.js · conflict 1', 0)
    await pick('a.js · conflict 2', 0)
    await pick('a.js · conflict 3', 2)
    await pick('b.js · conflict 1', 4)
    await terminal.waitFor(/b.js · conflict 2[\s\S]*Quit/)
    terminal.press('C-c')
    await terminal.waitFor(/1 file still unmerged[\s\S]*EXIT=1/)
  } finally {
    terminal.close()
  }
  assert.match(repo.git('show', ':a.js'), /^export const limit = 2[^<]*second = 'edited'[^<]*third = 'careful'$/)
  assert.equal(unmergedPaths(repo), ['b.js'])
  assert.is(repo.read('b.js').match(/^<{7}/gm).length, 2, 'a proposal that nobody saw does not pass for merged text')
})

test.run()
