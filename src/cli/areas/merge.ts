import { type Command, JSON_OPTION } from '../command.ts'

const MERGE_OPTIONS = {
  'dry-run': { about: 'Say what would happen, and leave no trace' },
  'no-fetch': { about: 'Do not fetch the target first' },
  'no-ai': { about: 'Send no conflict to a model' },
  'keep-backup': { about: 'Keep the backup branch after a merge that succeeded' },
  ...JSON_OPTION,
}

export const merge: Command[] = [
  {
    name: 'merge',
    summary: 'Merge the current branch into TARGET, behind a backup',
    args: 'TARGET',
    options: MERGE_OPTIONS,
    examples: [
      ['ccg merge main', 'Commits when every conflict is safely resolved, and otherwise stops for you.'],
      ['ccg merge main --dry-run', 'List the conflicts and what would become of each.'],
    ],
    load: () => import('../commands/merge.ts'),
  },
  {
    name: 'resolve',
    summary: 'Go through the held and open conflicts, each beside both sides',
    args: '[PATH...]',
    options: {
      list: { about: 'Show the conflicts and change nothing' },
      auto: { about: 'Run the rules and models, after a merge made without the driver' },
      accept: { about: 'Accept the held proposals' },
      ours: { about: 'Take our side of each held or open conflict' },
      theirs: { about: 'Take their side of each held or open conflict' },
      markers: { about: "Put git's own markers back" },
      verify: { about: 'Accept the held proposals if the verify command passes' },
      undo: { about: 'Turn a resolution back into its conflict, even after the commit', value: 'ID' },
      ...JSON_OPTION,
    },
    examples: [
      ['ccg resolve', 'On a terminal: accept, edit, ours, theirs or markers, a conflict at a time.'],
      ['ccg resolve --accept src/auth.js', 'Accept and stage one file, with no question.'],
      ['ccg resolve --undo 3f9a1c07', 'Take back an automatic resolution.'],
    ],
    load: () => import('../commands/resolve.ts'),
  },
  {
    name: 'ship',
    summary: 'Review, commit on a merge verdict, and merge into TARGET or the default branch',
    args: '[TARGET] [MESSAGE]',
    options: { message: { about: 'The commit message', value: 'TEXT', short: 'm' }, ...MERGE_OPTIONS },
    examples: [
      ['ccg ship "fix: round totals once"', 'Commit everything and merge into the default branch.'],
      ['ccg ship release "fix: round totals once"', 'The same, into release.'],
    ],
    load: () => import('../commands/ship.ts'),
  },
]
