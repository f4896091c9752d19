import type { Command } from '../command.ts'

export const setup: Command[] = [
  {
    name: 'install',
    summary: 'Guard this repository: write the hooks and register the merge driver',
    options: {
      yes: { about: 'Ask nothing', short: 'y' },
      local: { about: 'Touch no tracked file' },
    },
    examples: [['ccg install', 'Guard plain git commit, merge and push']],
    load: () => import('../commands/install.ts'),
  },
]
