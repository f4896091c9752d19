import { type Command, JSON_OPTION } from '../command.ts'

export const agents: Command[] = [
  {
    name: 'supervisor',
    summary: "Switch the check of an agent's finished work on or off, or print which it is",
    args: '[on|off]',
    options: {
      session: { about: 'The agent session; by default the calling one, else the latest', value: 'ID' },
      ...JSON_OPTION,
    },
    examples: [
      ['ccg supervisor on', 'Check the work each time the agent stops.'],
      ['ccg supervisor', 'Print on or off, for a status line.'],
    ],
    load: () => import('../commands/supervisor.ts'),
  },
  {
    name: 'agent',
    summary: 'Start Claude Code on a profile, and remember it',
    args: '[PROFILE] [ARGUMENT...]',
    passesOn: true,
    options: {
      list: { about: 'List the profiles' },
      import: { about: 'Add profiles from the file that follows, else from ccc.json or your Claude settings' },
      move: { about: 'With --import: also take the routing and auth keys out of your Claude settings' },
      ...JSON_OPTION,
    },
    examples: [
      ['ccg agent glm', 'Start on GLM, with the key in GLM_API_KEY.'],
      ['ccg agent --continue', 'The last profile again; Claude Code gets the other arguments.'],
      ['ccg agent --import --move', 'Turn your present set-up into profiles.'],
    ],
    load: () => import('../commands/agent.ts'),
  },
  {
    name: 'validate',
    summary: 'Resolve a profile as a launch would, and send its endpoint a tiny request',
    args: '[PROFILE]',
    options: { all: { about: 'Every profile of yours, and each built-in one that has a key' }, ...JSON_OPTION },
    examples: [['ccg validate --all', 'Exit 1 if any would not work.']],
    load: () => import('../commands/validate.ts'),
  },
  {
    name: 'patch',
    summary: 'Make plain `claude` start on the remembered profile, through a shim on PATH',
    options: { reset: { about: 'Remove the shim' }, ...JSON_OPTION },
    examples: [['ccg patch', 'Claude Code itself is not touched, and no sudo is needed.']],
    load: () => import('../commands/patch.ts'),
  },
]
