import { type Command, JSON_OPTION } from '../command.ts'

export const jobs: Command[] = [
  {
    name: 'run',
    summary: "Run a hook's jobs by hand",
    args: 'HOOK [ARGUMENT...]',
    options: {
      'all-files': { about: 'Run on every tracked file and stage nothing. Exits 1 if a job changed one' },
      job: { about: 'Run only the jobs with this name or tag', value: 'NAME', multiple: true },
      ...JSON_OPTION,
    },
    examples: [
      ['ccg run pre-commit', 'What a commit would run now.'],
      ['ccg run pre-commit --all-files', 'Check the whole repository, as in CI.'],
      ['ccg run commit-msg message.txt', 'Check a message.'],
    ],
    load: () => import('../commands/run.ts'),
  },
  {
    name: 'import',
    summary: 'Turn lint-staged and lefthook configuration into jobs',
    options: { local: { about: 'Write to your personal config file, which is not committed' }, ...JSON_OPTION },
    examples: [['ccg import', 'Add the jobs to .ccg/config.json and list what could not be carried over.']],
    load: () => import('../commands/import.ts'),
  },
]
