import assert from 'node:assert/strict'
import type { ScratchRepo } from '../../support/scratch-repo.ts'
import { commit, guard, numbered, read, type Scenario } from '../scenario.ts'

type Versions = Record<string, [base: string, ours: string, theirs: string]>

const BODY = numbered(900)
const MERGEABLE: Versions = {
  'lines.txt': [BODY, `OURS\n${BODY}`, `${BODY}THEIRS\n`],
  'structure.json': ['{\n  "a": 1\n}\n', '{\n  "a": 1,\n  "OURS": 2\n}\n', '{\n  "a": 1,\n  "THEIRS": 3\n}\n'],
}
const CONFLICTING: Versions = { 'open.txt': [`${BODY}base\n`, `${BODY}OURS\n`, `${BODY}THEIRS\n`] }

function merging(versions: Versions): Scenario {
  const side = (index: 0 | 1 | 2): Record<string, string> =>
    Object.fromEntries(Object.entries(versions).map(([name, texts]) => [name, texts[index]]))
  function assertBothSides(textOf: (name: string) => string | undefined): void {
    for (const [name, [base]] of Object.entries(versions)) {
      const text = textOf(name) ?? ''
      const whole = text.includes('OURS') && text.includes('THEIRS') && text.length > base.length
      assert.ok(whole, `${name} lacks a side: ${text.length} bytes, ending ${JSON.stringify(text.slice(-30))}`)
    }
  }
  function assertMerged(repo: ScratchRepo): boolean {
    const committed = repo.attempt('git', ['rev-parse', '-q', '--verify', 'HEAD^2']).status === 0
    if (committed) assertBothSides((name) => repo.git('show', `HEAD:${name}`))
    // A user who finds a conflict edits what is in the work tree, and adds that.
    const stopped = Boolean(read(repo, '.git/MERGE_HEAD'))
    if (stopped) assertBothSides((name) => read(repo, name))
    return committed || stopped
  }
  return {
    prepare(repo) {
      commit(repo, side(0))
      repo.git('checkout', '-qb', 'other')
      commit(repo, side(2))
      repo.git('checkout', '-q', 'main')
      guard(repo, side(1))
    },
    command: 'git merge --no-edit other',
    checks: {
      'no side is lost': {
        verify(repo, { output }) {
          // No driver can help it when the shell that git starts for it is killed. This is the documented way out.
          if (/^error: shim=.* died of signal/m.test(output)) repo.attempt('git', ['ccg', 'resolve', '--markers'])
          assertMerged(repo)
        },
        sabotage: dropTheirs,
      },
      'the merge can be made again': {
        verify(repo) {
          repo.git('reset', '-q', '--hard', 'start')
          repo.attempt('git', ['merge', '--no-edit', 'other'])
          assert.ok(assertMerged(repo))
          assert.doesNotMatch(read(repo, 'structure.json') ?? '', /<<</)
          repo.git('reset', '-q', '--hard', 'start')
        },
        sabotage: (repo) => repo.git('config', 'merge.ccg.driver', 'true'),
      },
    },
  }
}

function dropTheirs(repo: ScratchRepo): void {
  repo.git('reset', '-q', '--hard', 'start')
  repo.git('merge', '-q', '--strategy=ours', '--no-edit', 'other')
}

export const MERGES: Record<string, Scenario> = {
  merge: merging(MERGEABLE),
  'merge conflict': merging({ ...MERGEABLE, ...CONFLICTING }),
}
