import { integer, type SettingGroup, text, toggle, whenLowered } from '../setting.ts'

/** The agents' own time limit for the stop hook is set above this, so that it never cuts a round short. */
export const LONGEST_ROUND_SECONDS = 3600

export const agents = {
  CCG_SUPERVISOR: {
    about: 'Start each agent session with the supervisor on.',
    type: toggle,
    default: false,
    loosens: whenLowered,
  },
  CCG_SUPERVISOR_ROUNDS: {
    about: 'How often the supervisor may send an agent back over one request.',
    type: integer(1, 100),
    default: 20,
    team: true,
    loosens: whenLowered,
  },
  CCG_SUPERVISOR_TIMEOUT: {
    about: 'Seconds for one round of the supervisor: review, tests and judge.',
    type: integer(10, LONGEST_ROUND_SECONDS),
    default: 600,
    team: true,
    loosens: whenLowered,
  },
  CCG_SUPERVISOR_TEST: {
    about: 'A shell command for the supervisor to run instead of the tests that the change triggers, or `none`.',
    type: text,
    team: true,
    loosens: (before, after) => before !== after && before !== 'none',
  },
  CCG_SUPERVISOR_FORK: {
    about: 'In Claude Code, judge with a fork of the session itself instead of a chosen provider.',
    type: toggle,
    default: false,
    loosens: (before, after) => before !== after,
  },
} satisfies SettingGroup
