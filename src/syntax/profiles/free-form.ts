// Languages without a profile of their own in which indentation means nothing. Their lines are compared whole, less
// the white space at both ends. All that has to be known is which constructs run over several lines.
import { anyOf, DOUBLE_QUOTED, type Profile, SINGLE_QUOTED, TRIPLE_QUOTED } from '../profile.ts'

/** A construct that is never closed takes the rest of the file, so that no text is searched twice. */
const between = (open: RegExp, close: string): RegExp => new RegExp(`${open.source}[^]*?(?:${close}|(?![^]))`)

const LONG_QUOTED = /"(?:[^"\\]|\\[\s\S])*"|'(?:[^'\\]|\\[\s\S])*'/
const BACK_QUOTED = /`(?:[^`\\]|\\[\s\S])*`/
const HERE_DOCUMENT = between(/<<[<~-]?(?: ?["'\\]| (?=[A-Z]))?(?<tag>[A-Za-z_]\w*)\b/, String.raw`^[ \t]*\k<tag>\b`)
const PREFORMATTED = between(/<(?<element>pre|textarea|PRE|TEXTAREA)\b/, String.raw`</\k<element>`)
const INDENTED_BLOCK = between(
  /<(?<block>\w+) [^<>]*lang=["'](?:pug|sass|stylus|coffee|yaml|md)/,
  String.raw`</\k<block>`,
)
const PERCENT_LITERAL = /%[qQwWir]?(?:\([^)]*\)|\[[^\]]*\]|\{[^}]*\})/
const DOLLAR_QUOTED = between(/\$(?<tag>\w*)\$/, String.raw`\$\k<tag>\$`)
const LONG_BRACKETS = between(/(?:--)?\[(?<level>=*)\[/, String.raw`\]\k<level>\]`)
const DATA_SECTION = /^__(?:END|DATA)__[\s\S]*/

// A comment is skipped so that an apostrophe in it opens no string.
const BLOCK_COMMENT = between(/\/\*/, String.raw`\*/`)
const HASH = /(?<!\S)#(?:.*\S)?/
const SLASHES = anyOf(/\/\/(?:.*\S)?/, BLOCK_COMMENT)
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
  [/\.sql$/i, freeForm(DASHES, BLOCK_COMMENT, DOLLAR_QUOTED, /'[^']*'|"[^"]*"/)],
  [/\.lua$/, freeForm(LONG_BRACKETS, DASHES, DOUBLE_QUOTED, SINGLE_QUOTED)],
  [/\.(x?html?|vue|svelte|svg)$/i, freeForm(PREFORMATTED, INDENTED_BLOCK, /=(?:"[^"]*"|'[^']*')/, BACK_QUOTED)],
]
