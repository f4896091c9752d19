import { anyOf, CHARACTER, DOUBLE_QUOTED, INERT_VALUE, type Profile, SLASH_COMMENT, TRIPLE_QUOTED } from '../profile.ts'

const TYPES = ['class_declaration', 'interface_declaration', 'enum_declaration', 'record_declaration']
const BODIES = ['class_body', 'interface_body', 'enum_body_declarations']

export const java: Profile = {
  comment: SLASH_COMMENT,
  string: anyOf(TRIPLE_QUOTED, DOUBLE_QUOTED, CHARACTER),
  lists: [
    { in: ['program'], kinds: ['import_declaration', ...TYPES] },
    { in: BODIES, kinds: ['method_declaration', 'constructor_declaration', ...TYPES] },
    { in: BODIES, kinds: ['field_declaration', 'constant_declaration'], text: INERT_VALUE },
    { in: ['type_list', 'throws'], kinds: ['type_identifier', 'generic_type'] },
    { in: ['annotation_argument_list'], kinds: ['element_value_pair'] },
    { in: ['element_value_array_initializer'], kinds: ['class_literal'] },
  ],
  definitions: {
    ...Object.fromEntries(TYPES.map((type) => [type, ['name']])),
    import_declaration: /^import (?:(?!static ).*\.(\w+);|(.*))/,
    method_declaration: ['name', 'parameters'],
    constructor_declaration: ['name', 'parameters'],
    variable_declarator: ['name'],
    enum_constant: ['name'],
    element_value_pair: ['key'],
  },
  wrappers: ['field_declaration', 'constant_declaration', 'local_variable_declaration'],
}
