import assert from 'node:assert/strict'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import type { Review } from '../../../src/records/review.ts'
import { exported } from '../checks.ts'
import { type Check, commit, guard, LEAK, read, type Scenario, stage } from '../scenario.ts'

/** A commit with `content` staged in one file, and an unstaged edit in another. */
const committing = (command: string, content: string): Scenario => ({
  prepare(repo) {
    guard(repo, { 'a.js': 'let a\n' })
    commit(repo, { 'b.js': 'let b\n' })
    repo.git('tag', 'before')
    stage(repo, { 'a.js': content })
    repo.write({ 'b.js': 'let unstaged\n' })
  },
  command,
  checks: {
    'no edit is lost': {
      verify(repo) {
        const found = [`${repo.git('show', ':a.js')}\n`, read(repo, 'a.js'), read(repo, 'b.js')]
        assert.deepEqual(found, [content, content, 'let unstaged\n'])
      },
      sabotage: (repo) => repo.git('checkout', 'b.js'),
    },
    ...(content === LEAK ? { 'the same commit is still blocked': stillBlocked } : { 'it was reviewed': wasReviewed }),
  },
})

const stillBlocked: Check = {
  verify(repo) {
    assert.match(repo.attempt('git', ['commit', '-m', 'Again']).stderr, /Commit blocked/)
    repo.git('checkout', 'HEAD', 'a.js')
  },
  sabotage(repo) {
    repo.write({ '.git/ccg/clearance': `ccg_tree=${repo.git('write-tree')}\n` })
  },
}

const wasReviewed: Check = {
  verify(repo, { output }) {
    const [tree, before] = repo.git('rev-parse', 'HEAD^{tree}', 'before^{tree}').split('\n')
    if (tree === before || /could not be recorded/.test(output)) return
    assert.ok(
      exported<Review>(repo, 'review').some((review) => review.tree === tree),
      'a commit has no record',
    )
  },
  sabotage: (repo) => rmSync(join(repo.root, '.git/ccg/ledger.db')),
}

export const COMMITS: Record<string, Scenario> = {
  commit: committing('git commit -m Work', 'let changed\n'),
  'commit secret': committing('git commit -am Work', LEAK),
  'commit reviewed': committing('git ccg review; git commit -m Work', 'let changed\n'),
  'commit reviewed secret': committing('git ccg review; git ccg commit Work', LEAK),
}
