import { type Command, JSON_OPTION } from '../command.ts'

export const guard: Command[] = [
  {
    name: 'review',
    summary: 'Review the staged change, else the work tree, else unpushed commits, else the last commit',
    options: {
      staged: { about: 'Review what is staged' },
      worktree: { about: 'Review every uncommitted change, untracked files included' },
      range: { about: 'Review what B adds since it forked from A, or one commit', value: 'A..B' },
      ...JSON_OPTION,
    },
    examples: [
      ['ccg review', 'Review now; the commit that follows finds it on record.'],
      ['ccg review --range main..HEAD --json', 'Review a branch, for a script.'],
    ],
    load: () => import('../commands/review.ts'),
  },
  {
    name: 'dismiss',
    summary: 'Silence a finding in this clone',
    args: '[ID...]',
    options: {
      reason: { about: 'Why it is not a fault; later reviewers are told', value: 'TEXT' },
      undo: { about: 'Take the dismissal back' },
      list: { about: 'List the dismissals in force' },
      ...JSON_OPTION,
    },
    examples: [['ccg dismiss 3f9a1c07 --reason "revoked test key"', 'The commit and the push now pass.']],
    load: () => import('../commands/dismiss.ts'),
  },
  {
    name: 'commit',
    summary: 'Stage everything and commit through the gate',
    args: '[MESSAGE]',
    options: { message: { about: 'The message, as git takes it', value: 'TEXT', short: 'm' } },
    examples: [['ccg commit "fix: round totals once"', 'When blocked, the index stays as it was.']],
    load: () => import('../commands/commit.ts'),
  },
]
