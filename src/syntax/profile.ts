/** What merging needs to know about one language or file format. */
export interface Profile {
  /** Comments, and text that is only documentation. */
  comment?: RegExp
  /** Text in which every character counts, white space included. */
  string?: RegExp
  /** Indentation decides what a line belongs to. */
  indented?: boolean
  /** Formatters swap `'` and `"` freely. */
  eitherQuote?: boolean
  /** Formatters add or drop the semicolon that ends a line. */
  optionalSemicolon?: boolean
  /** Words are split at white space only, and are not names that must be defined. */
  prose?: boolean
  /** Settings and not code: a dotted number in it is a version. */
  data?: boolean
  /** The file exists to state a version, so a quoted number that it returns is one. */
  statesVersion?: boolean
  /** A line that opens a section, which runs on to the next such line. */
  section?: RegExp
  /** With a grammar: the lists that can take two additions in either order. */
  lists?: OrderFreeList[]
  /** With a grammar: for each node type that defines something, what identifies it. */
  definitions?: Record<string, Identity>
  /** With a grammar: node types whose children are defined in the surrounding scope. */
  wrappers?: string[]
  /** Without a grammar: how to read the file as a list. */
  entries?: Entries
}

/** Field names or child positions (none: the node's whole text), or the groups of a pattern over its text. */
export type Identity = string[] | RegExp

export interface OrderFreeList {
  /** Node types of the list. */
  in: string[]
  /** Node types of the added elements. */
  kinds: string[]
  /** Each added element's text must match. */
  text?: RegExp
  /** The text that leads up to the list must match. */
  after?: RegExp
}

export interface Entries {
  /** The first line of an entry whose place among its neighbours means nothing. */
  start: RegExp
  /** What no two entries of a section may share: the first group that matches. */
  key?: RegExp
  /** People keep these entries in alphabetical order. */
  sorted?: boolean
}

/** One pattern that matches any of these. */
export const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'))

export const SLASH_COMMENT: RegExp = /\/\/.*|\/\*[\s\S]*?\*\//
export const HASH_COMMENT: RegExp = /#.*/
export const DOUBLE_QUOTED: RegExp = /"(?:[^"\\\n]|\\[\s\S])*"/
export const SINGLE_QUOTED: RegExp = /'(?:[^'\\\n]|\\[\s\S])*'/
export const TRIPLE_QUOTED: RegExp = /"""(?:[^\\]|\\[\s\S])*?"""|'''(?:[^\\]|\\[\s\S])*?'''/
export const CHARACTER: RegExp = /'(?:[^'\\\n]|\\[^\n][^'\n]*)'/

/** A field or constant whose value is computed without running anything that could see the order. */
export const INERT_VALUE: RegExp = /^[^=]*(=((?!\+\+|--)[^(])*|=\s*new [\w.<>, ]*\(\);?)?$/
