import assert from 'node:assert/strict'
import { commit, guard, LEAK, type Scenario } from '../scenario.ts'

// Inside .git, so that every run has it afresh.
const REMOTE = '.git/remote.git'

export const PUSHES: Record<string, Scenario> = {
  'push secret': {
    prepare(repo) {
      guard(repo, { 'a.js': 'let a\n' })
      repo.git('init', '-q', '--bare', REMOTE)
      repo.git('checkout', '-qb', 'leaky')
      commit(repo, { 'a.js': LEAK }, '--no-verify')
      repo.git('checkout', '-q', 'main')
      repo.write({ '.git/hooks/pre-push': '#!/bin/sh\ncat >/dev/null\n' }, 0o755)
    },
    command: `git push ${REMOTE} leaky`,
    checks: {
      'the secret stays here': {
        verify: (repo) => assert.equal(repo.git('ls-remote', REMOTE), ''),
        sabotage: (repo) => repo.git('push', '-q', '--no-verify', REMOTE, 'leaky'),
      },
    },
  },
}
