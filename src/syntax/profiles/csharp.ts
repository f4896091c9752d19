import { anyOf, CHARACTER, DOUBLE_QUOTED, INERT_VALUE, type Profile, SLASH_COMMENT, TRIPLE_QUOTED } from '../profile.ts'

const TYPES = ['class', 'struct', 'interface', 'enum', 'record', 'delegate'].map((type) => `${type}_declaration`)
const SCOPES = ['compilation_unit', 'declaration_list', 'preproc_if', 'preproc_else']

export const csharp: Profile = {
  comment: SLASH_COMMENT,
  string: anyOf(TRIPLE_QUOTED, /@\$?"(?:[^"]|"")*"/, DOUBLE_QUOTED, CHARACTER),
  lists: [
    {
      in: SCOPES,
      kinds: ['using_directive', 'method_declaration', 'constructor_declaration', 'property_declaration', ...TYPES],
    },
    // A struct's fields are laid out in order.
    {
      in: SCOPES,
      kinds: ['field_declaration', 'event_field_declaration'],
      text: INERT_VALUE,
      after: /^(?![\s\S]*(\bstruct\s|StructLayout))/,
    },
    { in: ['initializer_expression'], kinds: ['assignment_expression'] },
  ],
  definitions: {
    ...Object.fromEntries(TYPES.map((type) => [type, ['name']])),
    using_directive: [],
    method_declaration: ['name', 'parameters'],
    constructor_declaration: ['name', 'parameters'],
    property_declaration: ['name'],
    variable_declarator: ['name'],
    enum_member_declaration: ['name'],
    assignment_expression: ['left'],
  },
  wrappers: ['field_declaration', 'local_declaration_statement', 'variable_declaration'],
}
