import { type Command, JSON_OPTION } from '../command.ts'

export const record: Command[] = [
  {
    name: 'log',
    summary: 'List reviews, bypasses, merges and pushes, or the reviews of one path',
    args: '[PATH]',
    options: {
      limit: { about: 'How many to list (20)', value: 'N', short: 'n' },
      shared: { about: 'List only the summaries that the team shares through refs/notes/ccg' },
      ...JSON_OPTION,
    },
    examples: [
      ['ccg log', 'What the guard did lately.'],
      ['ccg log src/auth', 'The reviews that touched this folder.'],
    ],
    load: () => import('../commands/log.ts'),
  },
  {
    name: 'show',
    summary: 'Show a record, a finding or the review of a commit; with no ID, the last review',
    args: '[ID]',
    options: { markdown: { about: 'Print a review as its Markdown report' }, ...JSON_OPTION },
    examples: [
      ['ccg show 7be03d41', 'A record from `ccg log`; the start of its id is enough.'],
      ['ccg show HEAD --markdown', 'The report on the last commit.'],
    ],
    load: () => import('../commands/show.ts'),
  },
  {
    name: 'export',
    summary: 'Print the whole ledger as JSON Lines',
    options: { json: { about: 'Accepted for symmetry; the output is always JSON Lines' } },
    examples: [['ccg export > ledger.jsonl', 'One record a line.']],
    load: () => import('../commands/export.ts'),
  },
]
