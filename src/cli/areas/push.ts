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
  {
    name: 'check',
    summary: 'Review, gate and score a branch in CI, under the policy of its base',
    options: {
      base: { about: "What to compare with; else the CI's target or the default branch", value: 'REF' },
      format: { about: 'text, json, markdown, sarif, github or gitlab', value: 'FORMAT' },
      output: { about: 'Also write the report to a file; may be repeated', value: 'FORMAT=FILE', multiple: true },
      ...JSON_OPTION,
    },
    examples: [
      ['ccg check --base origin/main', 'Fail if this branch would not pass the gate.'],
      ['ccg check --output sarif=ccg.sarif', 'The same for a pull request, with a file for code scanning.'],
    ],
    load: () => import('../commands/check.ts'),
  },
]
