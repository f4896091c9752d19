import { anyOf, CHARACTER, type Profile, SLASH_COMMENT } from '../profile.ts'

const NAMED_ITEMS = [
  'function_item',
  'function_signature_item',
  'struct_item',
  'enum_item',
  'trait_item',
  'type_item',
  'const_item',
  'static_item',
  'mod_item',
]

export const rust: Profile = {
  comment: SLASH_COMMENT,
  string: anyOf(/\bb?r(?<fence>#*)"[\s\S]*?"\k<fence>/, /"(?:[^"\\]|\\[\s\S])*"/, CHARACTER),
  lists: [
    {
      in: ['source_file', 'declaration_list'],
      kinds: [...NAMED_ITEMS, 'impl_item', 'use_declaration', 'extern_crate_declaration'],
    },
    { in: ['use_list'], kinds: ['identifier', 'scoped_identifier', 'use_as_clause', 'scoped_use_list', 'self'] },
    // `repr` fixes a layout and a derived ordering compares field by field.
    { in: ['field_declaration_list'], kinds: ['field_declaration'], after: /^(?![\s\S]*(repr\(|Ord\b))/ },
    { in: ['field_initializer_list'], kinds: ['field_initializer', 'shorthand_field_initializer'] },
    { in: ['token_tree'], kinds: ['identifier'], after: /#\[derive$/ },
  ],
  definitions: {
    ...Object.fromEntries(NAMED_ITEMS.map((item) => [item, ['name']])),
    field_declaration: ['name'],
    field_initializer: ['field'],
    enum_variant: ['name'],
    match_arm: ['pattern'],
    use_declaration: /\buse (?:.*\b([a-z]\w*);|([\s\S]*))/i,
  },
}
