import { type Command, JSON_OPTION } from '../command.ts'

export const push: Command[] = [
  {
    name: 'push',
    summary: 'Show the scorecard, then push',
    args: '[REMOTE] [REFSPEC...]',
    options: {
      'dry-run': { about: 'Show the scorecard and push nothing', short: 'n' },
      yes: { about: 'Do not ask; secrets and sensitive files still block', short: 'y' },
      'set-upstream': { about: 'As for git push', short: 'u' },
      'force-with-lease': { about: 'As for git push' },
      tags: { about: 'As for git push' },
      'follow-tags': { about: 'As for git push' },
      ...JSON_OPTION,
    },
    examples: [
      ['ccg push', 'Score the current branch and push it.'],
      ['ccg push --dry-run --json', 'The scorecard as data, with nothing pushed.'],
    ],
    load: () => import('../commands/push.ts'),
  },
]
