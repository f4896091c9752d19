import { oneOf, type SettingGroup, toggle, whenLeaving, whenLowered } from '../setting.ts'

export const gate = {
  CCG_REVIEW: {
    about: 'Review and gate each commit. When off, commits are recorded as skipped.',
    type: toggle,
    default: true,
    team: true,
    policy: true,
    loosens: whenLowered,
  },
  CCG_GATE_DISCUSS: {
    about: 'What the gate does with a `discuss` verdict.',
    type: oneOf('allow', 'block'),
    default: 'allow',
    team: true,
    policy: true,
    loosens: whenLeaving('block'),
  },
  CCG_GATE_STRICT: {
    about: 'Refuse a change that `ccg review` has not seen, instead of reviewing it during the commit.',
    type: toggle,
    default: false,
    team: true,
    loosens: whenLowered,
  },
  CCG_GATE_OFFLINE: {
    about: 'Review with the built-in rules only, even when providers are chosen.',
    type: toggle,
    default: false,
    policy: true,
  },
  CCG_COMMIT_FORCE: {
    about: 'Let a blocked commit through. It is recorded as forced.',
    type: toggle,
    default: false,
  },
  CCG_NO_AUTO_ADD: {
    about: '`ccg commit` commits only what is already staged.',
    type: toggle,
    default: false,
    team: true,
  },
} satisfies SettingGroup
