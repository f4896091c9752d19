import assert from 'node:assert/strict'
import { guard, numbered, read, type Scenario, stage } from '../scenario.ts'

// Over a page, so that a full disk can cut a file short.
const BODY = numbered(900)
const STAGED = `staged ugly\n${BODY}`
const WORK = { 'part.txt': `${STAGED}unstaged\n`, 'sub/part.txt': `${STAGED}also unstaged\n`, 'whole.txt': STAGED }

// Like most formatters, it empties the file and then writes it.
const FIXER = 'for file; do text=$(sed s/ugly/neat/ "$file") && printf "%s\\n" "$text" >"$file" || exit; done\n'
const unfixed = (text = ''): string => text.replace('neat', 'ugly')

const withJobs = (command: string): Scenario => ({
  prepare(repo) {
    const jobs = {
      format: { run: 'sh fix.sh {files}', include: '*.txt', fix: true },
      lint: { run: 'test -z "$LINT_FAILS"', after: ['format'] },
    }
    const each = (text: string): Record<string, string> =>
      Object.fromEntries(Object.keys(WORK).map((name) => [name, text]))
    guard(repo, {
      ...each(BODY),
      'fix.sh': FIXER,
      '.ccg/config.json': JSON.stringify({ jobs: { 'pre-commit': jobs } }),
    })
    stage(repo, each(STAGED))
    repo.write(WORK)
  },
  command,
  checks: {
    'the index has what was staged': {
      verify(repo) {
        for (const name of Object.keys(WORK)) assert.ok(unfixed(repo.git('show', `:${name}`)) === STAGED.trim(), name)
      },
      sabotage: (repo) => repo.git('add', 'part.txt'),
    },
    'edits are back, or an error says where they are': {
      verify(repo, { output }) {
        if (/^ccg: (?!warning)/m.test(output) && !/edits are safe in|kept/.test(output)) {
          assert.match(read(repo, 'part.txt') ?? '', /unstaged\n$/)
        }
      },
      sabotage(repo, ending) {
        repo.git('checkout', 'part.txt')
        ending.output += 'ccg: ENOSPC\n'
      },
    },
    'the next command brings every edit back': {
      verify(repo) {
        const { stderr } = repo.attempt('git', ['ccg', 'log'])
        // A file that a killed fixer left may be the user's later work, so it stays, and the message names a copy.
        const copies = stderr.match(/\.git\/ccg\/kept\/\S+/g) ?? []
        for (const [name, text] of Object.entries(WORK)) {
          const places = [name, ...copies.filter((copy) => copy.endsWith(name))]
          assert.ok(
            places.some((place) => unfixed(read(repo, place)) === text),
            `${name} is lost\n${stderr}`,
          )
        }
      },
      sabotage: (repo) => repo.git('checkout', 'part.txt'),
    },
  },
})

export const JOBS: Record<string, Scenario> = {
  jobs: withJobs('git commit -m Work'),
  'jobs failing': withJobs('LINT_FAILS=1 git commit -m Work'),
}
