// Loading a grammar takes longer than the rest of a commit, so a few regular expressions decide whether one is needed.
import type { Language } from '../../../syntax/languages.ts'

/** A text with its comments turned into spaces and its literals into runs of `§`. Offsets are unchanged. */
export interface Masked {
  code: string
  /** Where the first string or comment starts that never ends. */
  unended?: number
}

const LINE_COMMENT = /\/\/.*/
const BLOCK_COMMENT = /\/\*[\s\S]*?\*\//
const NESTING_COMMENT = /\/\*(?:[^*/]|\*(?!\/)|\/(?!\*)|\/\*(?:[^*/]|\*(?!\/)|\/(?!\*))*\*\/)*\*\//
const DOUBLE = /"(?!"")(?:[^"\\\n]|\\\r\n|\\[\s\S])*"/
const SINGLE = /'(?!'')(?:[^'\\\n]|\\\r\n|\\[\s\S])*'/
const TRIPLE = /"""(?:[^\\]|\\[\s\S])*?"""/
const REGEX = /\/(?<=(?:[(,=:[!&|?{;>]|\b(?:return|case))\s{0,40}\/)(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\//

const template = (inner: string): string =>
  String.raw`\x60(?:[^\x60\\$]|\\[\s\S]|\$(?!\{)|\$\{(?:[^\x60{}]|\{[^\x60{}]*\}${inner})*\})*\x60`

// Since Python 3.12 the braces of an f-string may hold strings with the same quotes.
const formatted = (quote: string): string =>
  String.raw`\b[ft]${quote}(?!${quote}{2})(?:[^${quote}\\{\n]|\\.|\{\{|\{(?!\{)(?:[^{}"']|"[^"\n]*"|'[^'\n]*')*\})*${quote}`

/** Group 1 is a comment. `unended` is tried last, so it matches a literal or comment that has no end. */
const lexer = (comments: RegExp[], literals: (RegExp | string)[], unended: RegExp): RegExp => {
  const anyOf = (patterns: (RegExp | string)[]): string =>
    patterns.map((pattern) => (typeof pattern === 'string' ? pattern : pattern.source)).join('|')
  return new RegExp(`(${anyOf(comments)})|${anyOf(literals)}|(?<unended>${unended.source})`, 'g')
}

const SLASHES = [LINE_COMMENT, BLOCK_COMMENT]
const UNENDED = /(?:\/\*|"""|`)[\s\S]*|["'].*/
const SCRIPT = lexer([...SLASHES, /^#!.*/], [DOUBLE, SINGLE, template(`|${template('')}`), REGEX], UNENDED)
const C = lexer(
  [/\/\/(?:\\\r?\n|.)*/, BLOCK_COMMENT, /#(?:\\\r?\n|\/\*[\s\S]*?\*\/|"(?:[^"\\\n]|\\.)*"|.)*/],
  [/R"(?<tag>[^(\s"]{0,16})\([\s\S]*?\)\k<tag>"/, /\b\d\w*(?:'\w+)+/, /""/, DOUBLE, SINGLE],
  UNENDED,
)

const LEXERS = {
  javascript: SCRIPT,
  typescript: SCRIPT,
  tsx: SCRIPT,
  python: lexer(
    [/#.*/],
    [TRIPLE, /'''(?:[^\\]|\\[\s\S])*?'''/, formatted('"'), formatted("'"), DOUBLE, SINGLE],
    /(?:"""|''')[\s\S]*|["'].*/,
  ),
  go: lexer(SLASHES, [/`[^`]*`/, DOUBLE, SINGLE], UNENDED),
  rust: lexer(
    [LINE_COMMENT, NESTING_COMMENT],
    [/\b[bc]?r(?<tag>#*)"[\s\S]*?"\k<tag>/, /"(?:[^"\\]|\\[\s\S])*"/, /'(?:[^'\\\n]|\\.[\w{}]*)'/],
    /(?:\/\*|")[\s\S]*/,
  ),
  java: lexer(SLASHES, [TRIPLE, DOUBLE, SINGLE], UNENDED),
  c: C,
  cpp: C,
  c_sharp: lexer(
    [...SLASHES, /#.*/],
    [
      /@\$?"(?:[^"]|"")*"/,
      /(?<tag>"{3,})[\s\S]*?\k<tag>/,
      /\$"(?!"")(?:[^"\\{\n]|\\.|\{\{|\{(?!\{)(?:[^{}"]|"(?:[^"\\\n]|\\.)*")*\})*"/,
      DOUBLE,
      SINGLE,
    ],
    UNENDED,
  ),
} satisfies Partial<Record<Language, RegExp>>

/** The languages that the collateral checks read. */
export type CodeLanguage = keyof typeof LEXERS

export const isCode = (language?: Language): language is CodeLanguage => language !== undefined && language in LEXERS

export function mask(text: string, language: CodeLanguage): Masked {
  let unended: number | undefined
  const code = text.replace(LEXERS[language], (token: string, comment: string | undefined, ...rest) => {
    if (rest.at(-1).unended === undefined) return (comment === undefined ? '§' : ' ').repeat(token.length)
    unended ??= rest.at(-3)
    return token
  })
  return { code, unended }
}

/** Masked code with all that stands inside brackets turned into spaces. */
export function outermost(code: string): string {
  let depth = 0
  return code.replace(/([([{])|([)\]}])|[^()[\]{}]+/g, (token, opens, closes) => {
    if (closes) depth--
    const shown = depth <= 0 ? token : ' '.repeat(token.length)
    if (opens) depth++
    return shown
  })
}
