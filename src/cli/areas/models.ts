import { type Command, JSON_OPTION } from '../command.ts'

export const models: Command[] = [
  {
    name: 'models',
    summary: 'List the providers, their models and prices, and who may receive your code',
    args: '[PROVIDER]',
    options: JSON_OPTION,
    examples: [
      ['ccg models', 'Every provider; nothing is sent.'],
      ['ccg models bailian', 'One provider.'],
    ],
    load: () => import('../commands/models.ts'),
  },
  {
    name: 'usage',
    summary: 'Show what model calls cost, by day, model and stage',
    options: { days: { about: 'How many days to cover, today included (30)', value: 'N' }, ...JSON_OPTION },
    examples: [['ccg usage --days 7', "This repository's spend over the last week."]],
    load: () => import('../commands/usage.ts'),
  },
]
