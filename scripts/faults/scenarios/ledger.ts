import assert from 'node:assert/strict'
import type { ScratchRepo } from '../../support/scratch-repo.ts'
import { exported } from '../checks.ts'
import { commit, guard, type Scenario } from '../scenario.ts'

const ADDON = '.git/ccg/runtime/node_modules/better-sqlite3'

/** Three reviews, of which the first `stored` are in the ledger and the others wait in the spool. */
function withBacklog(repo: ScratchRepo, stored: number): void {
  guard(repo, { 'a.js': 'let a\n' })
  for (let count = 0; count < 3; count++) {
    if (count === stored) repo.run('mv', ADDON, `${ADDON}.away`)
    commit(repo, { 'a.js': `let a${count}\n` })
  }
  repo.run('mv', `${ADDON}.away`, ADDON)
  repo.git('checkout', '-qb', 'ahead')
  repo.git('commit', '-qm', 'Empty', '--allow-empty')
  repo.git('checkout', '-q', 'main')
}

const catchingUp = (stored: number): Scenario => ({
  prepare: (repo) => withBacklog(repo, stored),
  // The shell records a fast-forward by itself.
  command: 'git merge ahead; git ccg log',
  checks: {
    'no record is lost or doubled': {
      verify: (repo) => assert.equal(exported(repo, 'review').length, 3),
      sabotage: (repo) => repo.run('rm', '.git/ccg/ledger.db'),
    },
  },
})

export const LEDGERS: Record<string, Scenario> = { 'ledger new': catchingUp(0), ledger: catchingUp(1) }
