// Formats that are read line by line, without a grammar.
import { anyOf, type Profile } from '../profile.ts'

/** Bullets, link definitions and table rows. A numbered list is a sequence. */
const PROSE_ENTRY = /^\s*([-*+](\s|$)|\[[^\]]+\]:|\.\. _|\|)/

/** Any file that no other profile claims. Each line is kept whole, but for white space at its end that is not escaped. */
export const plain: Profile = { string: /^.*\S(?:(?<=\\)[ \t]+)?/ }

/** Formats in which white space at the end of a line is content too. */
export const exact: Profile = { string: /.+/ }

export const versionFile: Profile = { ...plain, data: true }

export const prose: Profile = {
  string: /^[ \t]*(?<fence>```+|~~~+(?=\w))[\s\S]*?^[ \t]*\k<fence>/,
  indented: true,
  prose: true,
  entries: { start: PROSE_ENTRY, key: /^(\[[^\]]+\]):/ },
}

export const changelog: Profile = {
  ...prose,
  entries: {
    start: anyOf(PROSE_ENTRY, /^#|^\*\*|^(Version |v)?\d+\.\d|^[Uu]nreleased/),
    key: /^(?:#+ \[?|Version )?v?(\d+\.\d[^\s\]]*|(?<=# \[?)Unreleased)(?:\]|\s+[-/(]|\s*$)/,
  },
}

export const names: Profile = { ...plain, prose: true, entries: { start: /\S/, sorted: true } }

export const goMod: Profile = {
  comment: /\/\/.*/,
  data: true,
  entries: { start: /^\s*(require )?\S+ v\d|=>/, key: /^\s*(?:require )?(\S+) v\S+(?:\s*\/\/.*)?$/ },
}

export const requirements: Profile = {
  comment: /(?<!\S)#.*/,
  data: true,
  entries: { start: /^\w/, key: /^(\w[\w.-]*)(?:[\s[<>=!~][^;]*)?$/ },
}

/** A negated pattern undoes those before it, so its place matters. */
export const ignore: Profile = { ...plain, entries: { start: /^[^!]/, key: /^\/?([^#].*?)\/?$/ } }

export const ini: Profile = {
  ...plain,
  data: true,
  section: /^\[/,
  entries: { start: /^\w[\w.-]*\s*[=:]/, key: /^(\w[\w.-]*)\s*[=:]/ },
}
