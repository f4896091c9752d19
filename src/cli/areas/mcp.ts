import type { Command } from '../command.ts'

export const mcp: Command[] = [
  {
    name: 'mcp',
    summary: 'Serve the code map, reviews and safe edits to an agent, over stdio',
    args: '[FOLDER]',
    options: { 'ignore-skip': { about: 'Show what ccc:skip comments withdraw' } },
    examples: [
      ['claude mcp add ccg -- ccg mcp', 'Register it with Claude Code by hand.'],
      ['ccg mcp ~/work/shop', 'For a client that starts servers outside the repository.'],
    ],
    load: () => import('../commands/mcp.ts'),
  },
]
