import { integer, oneOf, type SettingGroup, text, toggle, whenLowered } from '../setting.ts'

export const merge = {
  CCG_MERGE_AUTO: {
    about: 'What happens to a safe resolution: `safe` takes it, `hold` waits for a person, `off` resolves nothing.',
    type: oneOf('safe', 'hold', 'off'),
    default: 'safe',
    team: true,
    loosens: (before, after) => before !== 'safe' && after === 'safe',
  },
  CCG_MERGE_NO_AI: {
    about: 'Never send a conflict to a model.',
    type: toggle,
    default: false,
    team: true,
    loosens: whenLowered,
  },
  CCG_MERGE_MAX_CONFLICTS: {
    about: '`ccg merge` leaves more conflicted files than this alone, and no model gets more conflicts of one file.',
    type: integer(0, 100_000),
    default: 50,
    team: true,
  },
  CCG_MERGE_DRY_RUN: {
    about: '`ccg merge` and `ccg ship` only say what they would do.',
    type: toggle,
    default: false,
  },
  CCG_MERGE_NO_FETCH: { about: '`ccg merge` does not fetch the target first.', type: toggle, default: false },
  CCG_MERGE_KEEP_BACKUP: {
    about: 'Keep the `ccg-backup/` branch after a merge that succeeded.',
    type: toggle,
    default: false,
    team: true,
  },
  CCG_MERGE_VERIFY: {
    about: 'The shell command that checks a merged work tree. It is never taken from the incoming branch.',
    type: text,
    team: true,
  },
  CCG_MERGE_ACCEPT_VERIFIED: {
    about: '`ccg merge` and `ccg resolve` accept held resolutions once the verify command passes.',
    type: toggle,
    default: false,
  },
  CCG_MERGE_VERIFY_TIMEOUT: {
    about: 'Seconds that the verify command may take.',
    type: integer(1, 86_400),
    default: 900,
    team: true,
  },
} satisfies SettingGroup
