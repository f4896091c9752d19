import { anyOf, DOUBLE_QUOTED, HASH_COMMENT, type Profile, SINGLE_QUOTED, TRIPLE_QUOTED } from '../profile.ts'

const DOCSTRING = /r?"""(?<=(?:(?<![\s\S])|:\r?\n[ \t]+)r?""")[\s\S]*?"""/

export const python: Profile = {
  comment: anyOf(HASH_COMMENT, DOCSTRING),
  string: anyOf(TRIPLE_QUOTED, DOUBLE_QUOTED, SINGLE_QUOTED),
  indented: true,
  eitherQuote: true,
  lists: [
    // A star import overwrites whatever came before it.
    { in: ['module', 'block'], kinds: ['import_statement', 'import_from_statement'], text: /[^*]$/ },
    { in: ['module', 'block'], kinds: ['function_definition', 'class_definition', 'decorated_definition'] },
    { in: ['module'], kinds: ['expression_statement'], text: /^\w+(: [^=]+)? = [^(]*$/ },
    { in: ['import_from_statement'], kinds: ['dotted_name', 'aliased_import'] },
    { in: ['dictionary'], kinds: ['pair'] },
    { in: ['argument_list'], kinds: ['keyword_argument'] },
    { in: ['set'], kinds: ['string', 'integer', 'identifier', 'attribute'] },
    { in: ['list', 'tuple'], kinds: ['string'], after: /(__all__|__slots__|_requires?|classifiers)\s*\+?=\s*$/ },
  ],
  definitions: {
    function_definition: ['name'],
    class_definition: ['name'],
    pair: ['key'],
    keyword_argument: ['name'],
    default_parameter: ['name'],
    typed_default_parameter: ['name'],
    aliased_import: ['alias'],
    dotted_name: [],
    assignment: ['left'],
  },
  wrappers: ['decorated_definition', 'import_statement', 'import_from_statement', 'expression_statement'],
}
