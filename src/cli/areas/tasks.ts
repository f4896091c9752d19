import { type Command, JSON_OPTION } from '../command.ts'

export const tasks: Command[] = [
  {
    name: 'task',
    summary: "Start, follow and approve an agent's task",
    args: '[ACTION] [ARGUMENT...]',
    options: {
      type: { about: 'feature, bugfix, refactor, performance, research, review or git-action', value: 'TYPE' },
      size: { about: 'S, M, L or XL', value: 'SIZE' },
      domain: { about: 'frontend, backend, fullstack or infra', value: 'DOMAIN' },
      risk: { about: 'low, medium or high', value: 'RISK' },
      strategy: { about: 'A strategy, instead of the one that the class selects', value: 'NAME' },
      'dry-run': { about: 'With start: only classify the request' },
      ...JSON_OPTION,
    },
    examples: [
      ['ccg task start "Add CSV export"', 'Classify a request and start its task.'],
      ['ccg task', 'Show the active task and its next step.'],
      ['ccg task analyze src/export', 'Ask two outside models, showing them these files.'],
      ['ccg task approve', 'Read the plan and approve it. Needs a terminal.'],
      ['ccg task next', 'Run the gates that are due, and leave this phase.'],
      ['ccg task finish', 'Do so for every phase that is left.'],
      ['ccg task check', 'Run all the gates now.'],
      ['ccg task waive', 'Let the failed gates through. Needs a terminal.'],
      ['ccg task set --size S', 'Override the class or the strategy.'],
      ['ccg task report', 'Print the report, as Markdown. An ID names another task.'],
      ['ccg task list', 'List the tasks. Also: pause, resume [ID], abandon.'],
    ],
    load: () => import('../commands/task.ts'),
  },
  {
    name: 'prompts',
    summary: 'Show which request to an agent produced which change',
    args: '[PATH]',
    options: {
      base: { about: 'Only the changes that REF lacks', value: 'REF' },
      limit: { about: 'How many requests to list (20)', value: 'N', short: 'n' },
      ...JSON_OPTION,
    },
    examples: [
      ['ccg prompts src/auth', 'The requests behind the changes in this folder.'],
      ['ccg prompts --base main', 'The requests behind this branch.'],
    ],
    load: () => import('../commands/prompts.ts'),
  },
]
