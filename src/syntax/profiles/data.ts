import { anyOf, DOUBLE_QUOTED, HASH_COMMENT, type Profile, SLASH_COMMENT, TRIPLE_QUOTED } from '../profile.ts'

/** Keys whose array is a set. Any other array may be a sequence of steps. */
const SET_KEY =
  /(dependencies|requires|required|features|members|keywords|classifiers|authors|contributors|files|include|exclude|branches|tags|labels|paths|needs|depends_on|enable|disable|types|lib|words)["']?\s*[:=]\s*$/i
/** A negated pattern undoes those before it. */
const NOT_NEGATED = /^(?!(- +)?["']?!)/

export const json: Profile = {
  comment: SLASH_COMMENT,
  string: DOUBLE_QUOTED,
  data: true,
  lists: [
    // The conditions under a package's "exports" are tried in order.
    { in: ['object'], kinds: ['pair'], text: /^(?!"(import|require|default|types|node|browser)"\s*:\s*("\.\/|\{))/ },
    { in: ['array'], kinds: ['string'], text: NOT_NEGATED, after: SET_KEY },
  ],
  definitions: { pair: ['key'] },
}

const BLOCK_SCALAR = /[|>](?<=[:-] +.)[-+\d]*\r?\n(?<indent> +).*(?:(?:\r?\n)+\k<indent>.*)*/
const PLAIN_SCALAR = /[^\s'"[{#|>&*](?<=(?::|^ *-) +.)(?:[^\s:]|:(?=\S)| +(?=[^\s#]))*/

export const yaml: Profile = {
  comment: /(?<!\S)#.*/,
  string: anyOf(BLOCK_SCALAR, DOUBLE_QUOTED, /'(?:[^'\n]|'')*'/, PLAIN_SCALAR),
  indented: true,
  eitherQuote: true,
  data: true,
  lists: [
    { in: ['block_mapping', 'flow_mapping'], kinds: ['block_mapping_pair', 'flow_pair'], text: /^(?!<<)/ },
    {
      in: ['block_sequence', 'flow_sequence'],
      kinds: ['block_sequence_item', 'flow_node'],
      text: NOT_NEGATED,
      after: SET_KEY,
    },
  ],
  definitions: { block_mapping_pair: ['key'], flow_pair: ['key'] },
}

export const toml: Profile = {
  comment: HASH_COMMENT,
  string: anyOf(TRIPLE_QUOTED, DOUBLE_QUOTED, /'[^'\n]*'/),
  eitherQuote: true,
  data: true,
  section: /^\[[^,]*\]$/,
  lists: [
    { in: ['document', 'table', 'table_array_element', 'inline_table'], kinds: ['pair', 'table'] },
    { in: ['array'], kinds: ['string'], text: NOT_NEGATED, after: SET_KEY },
  ],
  definitions: { pair: ['0'], table: ['0'] },
}

const XML_ENTRY =
  /^<(dependency|module|exclusion|string|data|uses-permission|\w*Reference|Package\w*|None|Content|EmbeddedResource|Cl(Compile|Include))\b|^<Compile (?![^>]*\.fsi?")/

export const xml: Profile = {
  comment: /<!--[\s\S]*?-->/,
  string: anyOf(/<!\[CDATA\[[\s\S]*?\]\]>/, /(?<==\s*)(?:"[^"]*"|'[^']*')/, /(?<=>)[^<]*[^<\s][^<]*/),
  eitherQuote: true,
  data: true,
  lists: [
    { in: ['content'], kinds: ['element'], text: XML_ENTRY },
    { in: ['content'], kinds: ['element'], text: /^[^$]*$/, after: /<(properties|PropertyGroup)\b[^<]*$/ },
    { in: ['STag', 'EmptyElemTag'], kinds: ['Attribute'] },
  ],
  definitions: {
    Attribute: ['0'],
    element: anyOf(
      /^<(\w+) [^>]*?\b(?:Include|name|id|key)="([^"]*)"/,
      /^<(dependency|plugin)>[\s\S]*?<artifactId>([^<]*)/,
      /^<(\w+\.[\w.-]+|version|[A-Z]\w+)>[^<]*<\//,
    ),
  },
}
