import { integer, list, number, oneOf, type SettingGroup, toggle, whenLeaving } from '../setting.ts'

// Only the last two are the team's: the others decide how much is sent and spent, which is each user's own affair.
export const models = {
  CCG_MODE: {
    about: 'Which models review. `auto` goes by risk: under 30 cost, up to 70 balanced, above that quality.',
    type: oneOf('auto', 'cost', 'balanced', 'quality'),
    default: 'auto',
    policy: true,
  },
  CCG_RISK_LLM: {
    about: 'Let a reviewer raise the risk score. When that raises the mode, the stronger models review too.',
    type: toggle,
    default: false,
    policy: true,
  },
  CCG_ALLOW_SAME_VENDOR: {
    about: 'Let two models of one family be the two reviewers.',
    type: toggle,
    default: false,
    policy: true,
  },
  CCG_MAX_PROMPT_KB: {
    about: 'The size of one prompt. A larger change is split by related files.',
    type: integer(8, 4000),
    default: 100,
    policy: true,
  },
  CCG_MAX_CALLS: {
    about: 'Model calls for one review. A quarter is kept for synthesis.',
    type: integer(1, 1000),
    default: 32,
  },
  CCG_MAX_COST: {
    about: 'US dollars for one review, estimated before each call. A quarter is kept for synthesis.',
    type: number(0, 1000),
    default: 2,
  },
  CCG_NO_HISTORY: {
    about: 'Send reviewers no earlier findings, dismissals or commit subjects.',
    type: toggle,
    default: false,
  },
  CCG_HISTORY_MAX: {
    about: 'Earlier findings, and as many dismissals, that reviewers get for each file.',
    type: integer(0, 50),
    default: 3,
  },
  CCG_DIFF_CACHED_ONLY: {
    about: 'A bare `ccg review` looks at the staged change only.',
    type: toggle,
    default: false,
  },
  CCG_REVIEW_AHEAD: {
    about: 'Start the review in the background once staging settles. Code is then sent on `git add`.',
    type: toggle,
    default: false,
  },
  CCG_REVIEW_EXCLUDE: {
    about: 'Globs of files that are never sent for review. The lists of all sources add up.',
    type: list,
    default: [] as string[],
    team: true,
    policy: true,
  },
  CCG_GATE_UNANSWERED: {
    about: 'What the gate does when models were asked and some file got no answer from any.',
    type: oneOf('allow', 'block'),
    default: 'allow',
    team: true,
    policy: true,
    loosens: whenLeaving('block'),
  },
} satisfies SettingGroup
