import { type Command, JSON_OPTION } from '../command.ts'

export const settings: Command[] = [
  {
    name: 'config',
    summary: 'Manage settings: list, get, set, unset, init or edit',
    args: '[ACTION] [NAME] [VALUE]',
    options: {
      repo: { about: "Write the team's .ccg/config.json instead of your own file" },
      local: { about: 'Write .ccg/config.local.json, your uncommitted file for this repository' },
      all: { about: 'With list: also the per-provider settings that are unset' },
      ...JSON_OPTION,
    },
    examples: [
      ['ccg config list', 'Every setting, its value and where that comes from.'],
      ['ccg config set CCG_GATE_DISCUSS block --repo', 'Tighten the gate for the whole team.'],
      ['ccg config set DEEPSEEK_API_KEY', 'With no value, read it from a hidden prompt or stdin.'],
      ['ccg config init', 'Create .ccg/config.json, with a schema for editors.'],
    ],
    load: () => import('../commands/config.ts'),
  },
  {
    name: 'completions',
    summary: 'Print the completion script for bash, zsh or fish',
    args: 'SHELL',
    examples: [
      ['eval "$(ccg completions bash)"', 'In ~/.bashrc; likewise for zsh, after compinit.'],
      ['ccg completions fish | source', 'In config.fish.'],
    ],
    load: () => import('../commands/completions.ts'),
  },
]
