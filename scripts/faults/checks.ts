// What must hold after every fault.
import assert from 'node:assert/strict'
import { readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import type { Entry } from '../../src/ledger/tables.ts'
import type { Review } from '../../src/records/review.ts'
import type { ScratchRepo } from '../support/scratch-repo.ts'
import { type Check, commit, LEAK, stage, TOKEN } from './scenario.ts'

export function exported<Data>(repo: ScratchRepo, kind: string): Entry<Data>['record'][] {
  const entries: Entry<Data>[] = (repo.ccg('export').match(/.+/g) ?? []).map((line) => JSON.parse(line))
  return entries.flatMap((entry) => (entry.kind === kind ? [entry.record] : []))
}

const leaks = (repo: ScratchRepo, tree: string): boolean =>
  repo.attempt('git', ['grep', '-q', TOKEN, tree]).status === 0

export const FIRST_CHECKS: Record<string, Check> = {
  'git fsck is clean': {
    verify: (repo) => repo.git('fsck', '--strict', '--no-dangling'),
    sabotage: (repo) => repo.write({ [`.git/objects/00/${'0'.repeat(37)}1`]: 'cut short' }),
  },
  'no stack trace': {
    verify: (_, { output }) => assert.doesNotMatch(output, /^\s+at .*:\d+:\d+/m),
    sabotage(repo, ending) {
      ending.output += repo.attempt(process.execPath, ['-e', 'null.a']).stderr
    },
  },
  'no secret is committed': {
    verify: (repo) => assert.ok(!leaks(repo, 'HEAD')),
    sabotage: (repo) => commit(repo, { 'leak.js': LEAK }, '--no-verify', '--all'),
  },
}

export const LAST_CHECKS: Record<string, Check> = {
  'no stray file in the work tree': {
    verify: (repo) => assert.doesNotMatch(repo.git('ls-files', '--others', '--exclude-standard'), /\.tmp$/m),
    sabotage: (repo) => repo.write({ 'a.txt.1.tmp': '' }),
  },
  'the next secret is blocked': {
    verify(repo) {
      stage(repo, { 'next.js': LEAK })
      assert.match(repo.attempt('git', ['commit', '-m', 'Leak']).stderr, /Commit blocked/)
    },
    sabotage: (repo) => repo.write({ '.git/ccg/runtime/hooks/pre-commit': 'exit 0\n' }),
  },
  'the next commit passes': {
    verify: (repo) => commit(repo, { 'next.js': 'export const next = 1\n' }, '--only', 'next.js'),
    sabotage: (repo) => rmSync(join(repo.root, '.git/ccg/runtime/dist/ccg.cjs')),
  },
  'the ledger is whole and true': {
    verify(repo) {
      const reviews = exported<Review>(repo, 'review')
      assert.equal(reviews.at(-1)?.tree, repo.git('rev-parse', 'HEAD^{tree}'), 'the last commit has no review')
      for (const { base, tree, files, verdict, skipped } of reviews) {
        const changed = repo.git('diff-tree', '-r', '--name-only', base, tree)
        assert.equal(files.map(({ path }) => path).join('\n'), changed, 'a review misses files')
        assert.deepEqual(skipped, [])
        assert.equal(verdict, leaks(repo, tree) ? 'fix-required' : 'merge')
      }
      const waiting = readdirSync(join(repo.root, '.git/ccg'), { recursive: true, encoding: 'utf8' })
      assert.doesNotMatch(waiting.join('\n'), /^spool\/.*\.json$/m)
    },
    sabotage(repo) {
      const record = {
        ...exported<Review>(repo, 'review').find(({ verdict }) => verdict !== 'merge'),
        verdict: 'merge',
      }
      repo.write({ '.git/ccg/spool/forged.json': JSON.stringify({ kind: 'review', record }) })
    },
  },
}
