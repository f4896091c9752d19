import type { Language } from './languages.ts'

// With no semicolon before it, `<T>(a: T): T` is taken for type arguments of the line above, and the file is lost.
const GENERIC_SIGNATURE = /(?<![=(,;{[:?|&\s]|=>)(\s*\n[ \t]*)[ \t](?=<[A-Z]\w*(?: extends |,|>\(| =))/g

/** The text with valid code that a grammar cannot follow respelt. Every token stays where it is. */
export const forGrammar = (language: Language, text: string): string =>
  language === 'typescript' || language === 'tsx' ? text.replace(GENERIC_SIGNATURE, '$1;') : text
