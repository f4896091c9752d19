import { type Command, JSON_OPTION } from '../command.ts'

const IGNORE_SKIP = { 'ignore-skip': { about: 'Show what ccc:skip comments withdraw' } }

export const map: Command[] = [
  {
    name: 'changes',
    summary: 'Show what a change touches, what calls that, and which tests to run',
    options: {
      staged: { about: 'The staged change' },
      worktree: { about: 'Uncommitted changes, untracked files included' },
      base: { about: 'What is new since the fork from this revision', value: 'REF' },
      'run-tests': { about: 'Run the advised tests, and fail if they do' },
      'fail-untested': { about: 'Fail if no test reaches a changed function' },
      all: { about: 'List every symbol, caller and test' },
      ...IGNORE_SKIP,
      ...JSON_OPTION,
    },
    examples: [
      ['ccg changes', 'The work tree against the default branch.'],
      ['ccg changes --worktree --run-tests', 'Run only the tests that your edits can affect.'],
    ],
    load: () => import('../commands/changes.ts'),
  },
  {
    name: 'insights',
    summary: 'Report lints, hot spots, cycles and the most valuable missing tests',
    options: {
      all: { about: 'List every finding, and up to 100 of each ranking' },
      html: { about: 'Write the report as one self-contained page', value: 'FILE' },
      ...IGNORE_SKIP,
      ...JSON_OPTION,
    },
    examples: [['ccg insights', 'The first few of each list, for the work tree.']],
    load: () => import('../commands/insights.ts'),
  },
  {
    name: 'init',
    summary: 'Write .ccg/map.json, and the surface that other repositories read',
    options: JSON_OPTION,
    examples: [['ccg init', 'Name a service for each package. Run it again to bring the surface up to date.']],
    load: () => import('../commands/init.ts'),
  },
]
