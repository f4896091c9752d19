// The driver must not make git worse: most tests here run plain git beside it.
import * as assert from 'uvu/assert'
import {
  CLEAN,
  diverged,
  MARKERS,
  OPEN,
  SAFE,
  together,
  unmergedPaths,
  withoutDriver,
} from '../../support/conflicts.js'
import { recorded } from '../../support/guard.js'
import { commitUnguarded, succeeded } from '../../support/sandbox.js'
import { createSuite } from '../../support/suite.js'

const test = createSuite('like git')

/** Runs the commands with and without the driver, and expects the same status and files. */
function sameAsGit(repo, plain, paths, ...commands) {
  for (const command of commands) {
    const [ours, gits] = [repo, plain].map((folder) => folder.with({ GIT_EDITOR: ':' }).tryGit(...command))
    assert.is(ours.status, gits.status, `${command.join(' ')}: ${ours.output}`)
    for (const path of paths) assert.is(repo.read(path), plain.read(path), `${command.join(' ')}: ${path}`)
  }
}

test('a file merges as in plain git, also where merge-file disagrees', () => {
  const lines = (letters) => [...letters].map((letter) => `${letter}\n`).join('')
  const sides = (base, ours, theirs) => ({ base: lines(base), ours: lines(ours), theirs: lines(theirs) })
  const files = {
    'other-content.txt': sides('}ca{a{c{{', '}cab{{a{c{{', 'aca{a{}a{{'),
    'clean-only-in-a-merge.txt': sides('bba{{a{c{', 'bbab{{ac{', 'bba{ab}{{ac{'),
    'clean-only-in-merge-file.txt': sides('bcababaab', 'bcaba}ab', 'bcab}aabaa'),
  }
  const repo = diverged(files)
  const plain = withoutDriver(repo)
  sameAsGit(repo, plain, Object.keys(files), ['merge', 'topic'])
  assert.equal(unmergedPaths(repo), ['clean-only-in-merge-file.txt'])
  for (const [path, versions] of Object.entries(files)) {
    plain.write(versions)
    const byMergeFile = plain.tryGit(
      'merge-file',
      '-p',
      '-L',
      'HEAD',
      '-L',
      '',
      '-L',
      'topic',
      'ours',
      'base',
      'theirs',
    )
    assert.is.not(byMergeFile.stdout, plain.read(path), path)
  }
})

test('-X ours and -X theirs, however they reach git', () => {
  const binary = { base: '\0a', ours: '\0b', theirs: '\0c' }
  const repo = diverged({ 'a.js': together(SAFE, OPEN), 'b.bin': binary, 'c.txt': CLEAN })
  repo.git('config', 'alias.mine', 'merge -X ours')
  const plain = withoutDriver(repo)
  const start = repo.git('rev-parse', 'HEAD')
  for (const command of [
    ['merge', '-X', 'ours', 'topic'],
    ['merge', '-Xtheirs', 'topic'],
    ['mine', 'topic'],
    ['-c', 'branch.main.mergeOptions=--strategy-option=theirs', 'merge', 'topic'],
    ['pull', '--no-rebase', '-X', 'theirs', '.', 'topic'],
    ['rebase', '-X', 'theirs', 'topic'],
    ['cherry-pick', '--strategy-option', 'theirs', 'topic'],
  ]) {
    sameAsGit(repo, plain, ['a.js', 'b.bin', 'c.txt'], command, ['reset', '--hard', start])
  }
  assert.equal(recorded(repo, 'resolution'), [])
  assert.is(repo.tryGit('merge', '-m', 'not -X theirs', 'topic').status, 1)
})

test('a rebase keeps its option after --continue', () => {
  const repo = diverged({ 'a.js': OPEN })
  const edit = ['-c', 'sequence.editor=f() { { echo break; cat "$1"; } >"$1.new" && mv "$1.new" "$1"; }; f']
  sameAsGit(
    repo,
    withoutDriver(repo),
    ['a.js'],
    [...edit, 'rebase', '-i', '-Xtheirs', 'topic'],
    ['rebase', '--continue'],
  )
  assert.is(repo.read('a.js'), OPEN.ours)
})

test('white-space options, on conflicts and on files that merge without them', () => {
  const spaced = { base: 'a b\n', ours: 'a   b\n', theirs: 'a c\n' }
  const quiet = { ...CLEAN, theirs: CLEAN.base.replace('z', 'z  ') }
  const repo = diverged({ 'a.txt': spaced, 'b.txt': quiet, 'c.js': OPEN })
  const plain = withoutDriver(repo)
  const paths = ['a.txt', 'b.txt', 'c.js']
  sameAsGit(repo, plain, paths, ['merge', '-Xignore-space-change', 'topic'], ['merge', '--abort'])
  sameAsGit(repo, plain, paths, ['rebase', '--ignore-whitespace', 'topic'])
})

test('checkout --conflict and -m bring the plain conflict back', () => {
  const repo = diverged({ 'a.js': together(SAFE, OPEN) })
  const plain = withoutDriver(repo)
  for (const folder of [repo, plain]) folder.tryGit('merge', 'topic')
  sameAsGit(
    repo,
    plain,
    ['a.js'],
    ['checkout', '--conflict=diff3', 'a.js'],
    ['checkout', '-m', 'a.js'],
    ['restore', '--conflict', 'zdiff3', 'a.js'],
  )
})

test('stash pop and revert resolve, and label the rest as git does', () => {
  const repo = diverged({
    'a.js': { base: OPEN.base, theirs: OPEN.theirs },
    'b.js': { base: SAFE.base, theirs: SAFE.theirs },
  })
  repo.write({ 'a.js': OPEN.ours, 'b.js': SAFE.ours })
  repo.git('stash')
  repo.git('switch', '-q', 'topic')
  const plain = withoutDriver(repo)
  sameAsGit(repo, plain, ['a.js'], ['stash', 'pop'])
  assert.equal(unmergedPaths(repo), ['a.js'])
  for (const folder of [repo, plain]) {
    folder.git('reset', '-q', '--hard')
    commitUnguarded(folder, 'Later', { 'a.js': OPEN.ours })
  }
  sameAsGit(repo, plain, ['a.js'], ['revert', 'HEAD^'])
})

test("rerere learns a person's answer, and it beats the rules next time", () => {
  const repo = diverged({ 'a.js': together(SAFE, OPEN), 'b.js': SAFE })
  repo.git('config', 'rerere.enabled', 'true')
  const answers = { 'a.js': 'export const mine = 1\n', 'b.js': 'export const limit = 3\n' }
  assert.match(repo.with({ CCG_MERGE_AUTO: 'hold' }).tryGit('merge', 'topic').stderr, /keeps git's markers for rerere/)
  assert.equal(
    repo.json('resolve', '--list').files.map(({ state }) => state),
    ['open', 'held'],
  )
  commitUnguarded(repo, 'Merge', answers)
  repo.git('reset', '-q', '--hard', 'HEAD^')
  assert.match(repo.tryGit('merge', 'topic').output, /Resolved 'b\.js' using previous resolution/)
  for (const [path, answer] of Object.entries(answers)) assert.is(repo.read(path), answer)
  assert.match(repo.tryGit('rerere', 'forget', 'b.js').output, /Forgot resolution/)
})

test('a criss-cross merge whose bases conflict stays a conflict', () => {
  const repo = diverged({ 'a.txt': { base: 'top\nend\n', ours: 'top\nours\nend\n', theirs: 'top\ntheirs\nend\n' } })
  const first = repo.git('rev-parse', 'main')
  repo.git('merge', '-q', '-s', 'ours', '--no-verify', 'topic')
  repo.git('switch', '-q', 'topic')
  repo.git('merge', '-q', '-s', 'ours', '--no-verify', first)
  sameAsGit(repo, withoutDriver(repo), ['a.txt'], ['merge', 'main'])
  assert.match(repo.read('a.txt'), MARKERS)
})

test('merge-tree predicts the merge, --remerge-diff shows the conflict, and neither leaves a record', () => {
  const repo = diverged({ 'a.js': SAFE })
  const { stdout, stderr } = succeeded(repo.tryGit('merge-tree', '--write-tree', 'main', 'topic'))
  assert.is(stderr, '')
  assert.equal(recorded(repo, 'resolution'), [])
  repo.git('merge', '--no-edit', 'topic')
  assert.is(stdout, `${repo.git('rev-parse', 'HEAD^{tree}')}\n`)
  assert.match(repo.git('show', '--remerge-diff'), /^-<{7} /m)
  assert.is(recorded(repo, 'resolution').length, 1)
})

test('it works in a linked worktree, and with CRLF checkouts', () => {
  const repo = diverged({ 'a.js': together(SAFE, OPEN) }, { shared: { '.gitattributes': '*.js text eol=crlf\n' } })
  repo.git('worktree', 'add', '-q', '../linked', 'topic')
  const linked = repo.at('../linked')
  linked.tryGit('merge', 'main')
  assert.equal(
    linked.json('resolve').files[0].conflicts.map(({ state }) => state),
    ['resolved', 'open'],
  )
  succeeded(linked.ccg('resolve', '--ours'))
  assert.match(linked.read('a.js'), /^(?:[^\r\n<]+\r\n){7}$/)
  assert.not.match(linked.run('git', ['show', ':a.js']).stdout, '\r')
})

test.run()
