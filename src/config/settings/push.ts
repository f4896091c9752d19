import { list, oneOf, type SettingGroup, toggle } from '../setting.ts'

export const push = {
  CCG_CONVENTIONAL: {
    about: 'Whether the scorecard expects conventional commit messages. `auto` follows recent history.',
    type: oneOf('auto', 'always', 'never'),
    default: 'auto',
    team: true,
  },
  CCG_CONVENTIONAL_TYPES: {
    about: 'The types that a conventional commit message may start with.',
    type: list,
    default: ['feat', 'fix', 'docs', 'style', 'refactor', 'perf', 'test', 'build', 'ci', 'chore', 'revert'],
    team: true,
  },
  CCG_SHARE_REVIEWS: {
    about: 'Push and fetch review summaries with the code, in `refs/notes/ccg`.',
    type: toggle,
    default: false,
    team: true,
  },
} satisfies SettingGroup
