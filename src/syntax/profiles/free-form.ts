// Languages without a profile of their own in which indentation means nothing. Their lines are compared whole, less
// the white space at both ends. All that has to be known is which constructs run over several lines.
import { anyOf, DOUBLE_QUOTED, type Profile, SINGLE_QUOTED, TRIPLE_QUOTED } from '../profile.ts'

const LONG_QUOTED = /"(?:[^"\\]|\\[\s\S])*"|'(?:[^'\\]|\\[\s\S])*'/
const BACK_QUOTED = /`(?:[^`\\]|\\[\s\S])*`/
const HERE_DOCUMENT = /<<[<~-]?(?: ?["'\\]| (?=[A-Z]))?(?<tag>[A-Za-z_]\w*)\b[\s\S]*?^[ \t]*\k<tag>\b/
const PREFORMATTED = /<(?<element>pre|textarea|PRE|TEXTAREA)\b[\s\S]*?<\/\k<element>/
const INDENTED_BLOCK = /<(?<block>\w+) [^>]*lang=["'](?:pug|sass|stylus|coffee|yaml|md)[\s\S]*?<\/\k<block>/
const PERCENT_LITERAL = /%[qQwWir]?(?:\([^)]*\)|\[[^\]]*\]|\{[^}]*\})/
const DATA_SECTION = /^__(?:END|DATA)__[\s\S]*/

// A comment is skipped so that an apostrophe in it opens no string.
const HASH = /(?<!\S)#(?:.*\S)?/
const SLASHES = /\/\/(?:.*\S)?|\/\*[\s\S]*?\*\//
const DASHES = /--(?:.*\S)?/

/** A line that is continued without a space is joined to the next one's indentation. */
const ESCAPE = /(?<=\S)\\\r?\n|\\./

const freeForm = (...literals: RegExp[]): Profile => ({
  string: new RegExp(`(?=\\S)(?:[ \\t]*(?:${anyOf(...literals, ESCAPE).source}|\\S))+`),
})

export const FREE_FORM: [path: RegExp, Profile][] = [
  [/\.(css|scss|less|pcss)$/i, freeForm(DOUBLE_QUOTED, SINGLE_QUOTED)],
  [
    /\.(rb|rake|gemspec|ru|cr|p[lm])$|(^|\/)(Gem|Rake|Pod|Vagrant|Fast)file$/,
    freeForm(HASH, HERE_DOCUMENT, LONG_QUOTED, PERCENT_LITERAL, DATA_SECTION),
  ],
  [/\.(sh|bash|zsh|ksh|bats|[rR])$/, freeForm(HASH, HERE_DOCUMENT, LONG_QUOTED)],
  [/\.php$/i, freeForm(SLASHES, HASH, HERE_DOCUMENT, PREFORMATTED, LONG_QUOTED)],
  [
    /\.(kts?|swift|dart|groovy|gradle|mm|sol|proto|zig)$|(^|\/)Jenkinsfile$/,
    freeForm(SLASHES, TRIPLE_QUOTED, DOUBLE_QUOTED, SINGLE_QUOTED),
  ],
  [/\.(exs?|graphql|gql|jl)$/, freeForm(HASH, TRIPLE_QUOTED, LONG_QUOTED)],
  [/\.(tf|tfvars|hcl)$/, freeForm(SLASHES, HASH, HERE_DOCUMENT, DOUBLE_QUOTED)],
  [/\.sql$/i, freeForm(DASHES, /\/\*[\s\S]*?\*\//, /\$(?<tag>\w*)\$[\s\S]*?\$\k<tag>\$/, /'[^']*'|"[^"]*"/)],
  [/\.lua$/, freeForm(/(?:--)?\[(?<level>=*)\[[\s\S]*?\]\k<level>\]/, DASHES, DOUBLE_QUOTED, SINGLE_QUOTED)],
  [/\.(x?html?|vue|svelte|svg)$/i, freeForm(PREFORMATTED, INDENTED_BLOCK, /=(?:"[^"]*"|'[^']*')/, BACK_QUOTED)],
]
