// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters to defuse
const UNSAFE = /[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g

/** Text from a repository, a model or a user as one inert line: control and direction characters are spelt out. */
export const safe = (text: string): string =>
  text.replace(UNSAFE, (character) => (character === '\t' ? '  ' : `\\u{${character.charCodeAt(0).toString(16)}}`))

/** Like `safe`, keeping line breaks. */
export const safeLines = (text: string): string => text.split(/\r?\n/).map(safe).join('\n')

/** The same JSON, as inert. The standard leaves direction characters and the controls above ASCII unescaped. */
export const safeJson = (json: string): string =>
  json.replace(UNSAFE, (character) =>
    character === '\n' ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
