import { type Command, JSON_OPTION } from '../command.ts'

export const serve: Command[] = [
  {
    name: 'serve',
    summary: 'Browse changes, history, insights and architecture in a local web view',
    options: { port: { about: 'Listen here instead of on 4820; 0 takes any free port', value: 'N' }, ...JSON_OPTION },
    examples: [
      ['ccg serve', 'Print an address to open. It also serves MCP over HTTP.'],
      ['ccg serve --port 0 --json', 'Give a script the address and the token.'],
    ],
    load: () => import('../commands/serve.ts'),
  },
]
