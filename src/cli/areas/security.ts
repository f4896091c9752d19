import { type Command, JSON_OPTION } from '../command.ts'

const SCOPE_OPTIONS = {
  staged: { about: 'Only what the staged change brings in' },
  worktree: { about: 'Only what uncommitted changes bring in, untracked files included' },
  base: { about: 'Only what is new since the fork from this revision', value: 'REF' },
}

export const security: Command[] = [
  {
    name: 'sast',
    summary: 'Find injection, disabled TLS checks and other security faults in the code',
    args: '[PATH...]',
    options: {
      ...SCOPE_OPTIONS,
      all: { about: 'List every finding, however many' },
      'ignore-skip': { about: 'Also scan what ccc:skip comments withdraw' },
      format: { about: 'text, json or sarif', value: 'FORMAT' },
      ...JSON_OPTION,
    },
    examples: [
      ['ccg sast src', 'Scan a folder; fail on a high finding.'],
      ['ccg sast --base origin/main --format sarif', 'What this branch brings in, for code scanning.'],
    ],
    load: () => import('../commands/sast.ts'),
  },
  {
    name: 'deps',
    summary: 'Show the dependencies that a change adds, removes or moves',
    args: '[PATH...]',
    options: { ...SCOPE_OPTIONS, all: { about: 'List every transitive change' }, ...JSON_OPTION },
    examples: [
      ['ccg deps', 'The work tree against the default branch.'],
      ['ccg deps --base v1.2.0 --json', 'Everything since a release, as data.'],
    ],
    load: () => import('../commands/deps.ts'),
  },
  {
    name: 'audit',
    summary: 'Look up locked dependencies in the OSV vulnerability database',
    args: '[PATH...]',
    options: { ...SCOPE_OPTIONS, ...JSON_OPTION },
    examples: [
      ['ccg audit', 'Send the names and versions of public packages to OSV.'],
      ['ccg audit --base origin/main', 'Fail only for the versions that this branch brings in.'],
    ],
    load: () => import('../commands/audit.ts'),
  },
]
