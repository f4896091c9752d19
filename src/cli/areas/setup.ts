import { type Command, JSON_OPTION } from '../command.ts'

export const setup: Command[] = [
  {
    name: 'install',
    summary: 'Guard this repository: write the hooks and register the merge driver',
    options: {
      yes: { about: 'Accept every offer, except to send code to a model', short: 'y' },
      local: { about: 'Touch no tracked file' },
      agent: { about: 'Also guard a coding agent: claude, codex or gemini', value: 'NAME', multiple: true },
      auto: { about: 'For a prepare script: like --local, but does nothing in CI or outside a clone' },
      'hooks-only': { about: 'Only mend the hook files; the hooks run this themselves' },
      ...JSON_OPTION,
    },
    examples: [
      ['ccg install', 'Guard plain git commit, merge and push.'],
      ['ccg install --local', 'Guard your own clone and leave nothing to commit.'],
      ['ccg install --agent claude', 'Also hook into Claude Code in this repository.'],
    ],
    load: () => import('../commands/install.ts'),
  },
  {
    name: 'uninstall',
    summary: 'Take back all that install did; the ledger stays',
    options: { yes: { about: 'Accepted for scripts; uninstall asks nothing', short: 'y' }, ...JSON_OPTION },
    examples: [['ccg uninstall', 'Leave the repository as it was.']],
    load: () => import('../commands/uninstall.ts'),
  },
  {
    name: 'doctor',
    summary: 'Check what git would really run here, and say how to fix each problem',
    options: { online: { about: 'Also send each chosen model a tiny request' }, ...JSON_OPTION },
    examples: [['ccg doctor', 'Exit 1 if any part of the guard does not work.']],
    load: () => import('../commands/doctor.ts'),
  },
]
