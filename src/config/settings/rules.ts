import { list, number, type SettingGroup, type SettingType, whenLowered } from '../setting.ts'

/** The rules that can be turned off. The one that watches the policy cannot. */
const RULE_NAMES = [
  'secret',
  'sensitive-file',
  'conflict-marker',
  'syntax',
  'huge-file',
  'focused-test',
  'debugger',
  'bidi',
  'broken-import',
  'stale-call',
  'sast',
  'semantic-conflict',
]

const ruleNames: SettingType<string[]> = {
  expected: `a comma-separated list out of ${RULE_NAMES.join(', ')}`,
  parse(text) {
    const names = list.parse(text.toLowerCase())
    return names?.every((name) => RULE_NAMES.includes(name)) ? names : undefined
  },
  schema: { type: ['array', 'string'], items: { enum: RULE_NAMES } },
}

const exemptions = {
  default: [] as string[],
  team: true,
  policy: true,
  loosens: (before: string[], after: string[]): boolean => after.some((item) => !before.includes(item)),
} as const

export const rules = {
  CCG_RULES_OFF: { about: 'Built-in rules that do not run.', type: ruleNames, ...exemptions },
  CCG_RULES_IGNORE: {
    about: 'Globs of files that the built-in rules do not read. Each such file is listed as skipped.',
    type: list,
    ...exemptions,
  },
  CCG_MAX_FILE_MB: {
    about: 'A change that grows one file by more than this is blocked; by more than a tenth of it, marked to discuss.',
    type: number(0.01, 1000),
    default: 50,
    team: true,
    policy: true,
    loosens: (before: number, after: number) => after > before,
  },
  CCG_COLLATERAL_TIMEOUT: {
    about: 'Seconds for the checks that parse code. What they do not reach is listed as not checked.',
    type: number(0, 3600),
    default: 4,
    team: true,
    policy: true,
    loosens: whenLowered,
  },
} satisfies SettingGroup
