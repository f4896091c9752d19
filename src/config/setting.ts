/** How a setting's text becomes a value. */
export interface SettingType<T> {
  /** Completes "expected …". */
  expected: string
  /** Undefined when the text is not valid. */
  parse(text: string): T | undefined
  /** What editors are told to offer. */
  schema: Record<string, unknown>
}

export interface Setting<T = unknown> {
  about: string
  type: SettingType<T>
  /** Omitted when the setting may stay unset. */
  default?: T
  /** May be set in the repository's files. Nothing that names a provider, URL, key or folder is. */
  team?: true
  /** Never printed whole. */
  secret?: true
  /** Can change a verdict, so a review is void once it differs. */
  policy?: true
  /** Whether a change makes it less strict. In the repository's config, that takes effect only once it is committed. */
  loosens?(before: T, after: T): boolean
}

/** `loosens` for a switch that is stricter on, or a number that is stricter high. */
export const whenLowered = <T extends number | boolean>(before: T, after: T): boolean => after < before

/** `loosens` for a choice with one strict word. */
export const whenLeaving =
  (strict: string) =>
  (before: string, after: string): boolean =>
    before === strict && after !== strict

const SWITCH_WORDS = new Map([
  ...['on', '1', 'true', 'enabled'].map((word) => [word, true] as const),
  ...['off', '0', 'false', 'disabled'].map((word) => [word, false] as const),
])

export const toggle: SettingType<boolean> = {
  expected: 'on or off (also 1/0, true/false, enabled/disabled)',
  parse: (text) => SWITCH_WORDS.get(text.toLowerCase()),
  schema: { enum: [true, false, 1, 0, ...SWITCH_WORDS.keys()] },
}

export const text: SettingType<string> = { expected: 'text', parse: (value) => value, schema: { type: 'string' } }

export const list: SettingType<string[]> = {
  expected: 'a comma-separated list',
  // A comma inside braces belongs to a glob.
  parse: (value) => (value.match(/(?:\{[^{}]*\}|[^,])+/g) ?? []).map((item) => item.trim()).filter(Boolean),
  schema: { type: ['array', 'string'], items: { type: 'string' } },
}

export const oneOf = <const T extends string>(...words: T[]): SettingType<T> => ({
  expected: `one of ${words.join(', ')}`,
  parse: (value) => words.find((word) => word === value.toLowerCase()),
  schema: { enum: words },
})

export const number = (minimum: number, maximum: number): SettingType<number> => ({
  expected: `a number from ${minimum} to ${maximum}`,
  parse: (value) =>
    /^\d*\.?\d+$/.test(value) && Number(value) >= minimum && Number(value) <= maximum ? Number(value) : undefined,
  schema: { type: 'number', minimum, maximum },
})

export const integer = (minimum: number, maximum: number): SettingType<number> => ({
  expected: `a whole number from ${minimum} to ${maximum}`,
  parse: (value) => (/^\d+$/.test(value) ? number(minimum, maximum).parse(value) : undefined),
  schema: { type: 'integer', minimum, maximum },
})

export type SettingGroup = Record<string, Setting>
