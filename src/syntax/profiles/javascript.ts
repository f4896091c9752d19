import { anyOf, DOUBLE_QUOTED, INERT_VALUE, type Profile, SINGLE_QUOTED, SLASH_COMMENT } from '../profile.ts'

const TEMPLATE = /`(?:[^`\\]|\\[\s\S])*`/
const REGEX = /\/(?<=(?:[(,=:[!&|?]|return) ?\/)(?:[^/\\\n[]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\//
const FUNCTION_VALUE = /^[^=]*=\s*(async\s*)?(function\b|class\b|(\([^)]*\)|\w+)(:[^=]+)?\s*=>)/
const REQUIRED = /^[^=]*=\s*require\([^)]*\)[\w.]*;?$/
const TEST_CASE = /^(it|test|describe|suite|context)(\.\w+)*\(/
const EXPORTED = /^(module\.)?exports\.\w+\s*=|^[\w.]+\.prototype\.\w+\s*=\s*function/
const SCOPES = ['program', 'statement_block']
const DECLARATIONS = [
  'function_declaration',
  'generator_function_declaration',
  'function_signature',
  'class_declaration',
  'abstract_class_declaration',
  'interface_declaration',
  'type_alias_declaration',
  'enum_declaration',
]
const FIELDS = ['field_definition', 'public_field_definition']
const SIGNATURES = ['property_signature', 'method_signature', 'abstract_method_signature']

/** JavaScript, TypeScript and their JSX forms. */
export const javascript: Profile = {
  comment: SLASH_COMMENT,
  string: anyOf(DOUBLE_QUOTED, SINGLE_QUOTED, TEMPLATE, REGEX),
  eitherQuote: true,
  optionalSemicolon: true,
  lists: [
    // An import that binds no name is there for its side effect, and a style sheet's place decides the cascade.
    { in: SCOPES, kinds: ['import_statement'], text: /(\bfrom\s*|=\s*require\()(?!.*\.(s?css|less)['"])['"]/ },
    { in: SCOPES, kinds: DECLARATIONS },
    {
      in: SCOPES,
      kinds: ['export_statement'],
      text: /^export\s+(declare\s+)?(\{|\*|(async|function|class|abstract|interface|type|enum)\b)/,
    },
    {
      in: ['program'],
      kinds: ['export_statement', 'lexical_declaration', 'variable_declaration'],
      text: anyOf(FUNCTION_VALUE, REQUIRED, INERT_VALUE),
    },
    { in: ['variable_declaration', 'lexical_declaration'], kinds: ['variable_declarator'], text: REQUIRED },
    { in: SCOPES, kinds: ['expression_statement'], text: anyOf(TEST_CASE, EXPORTED) },
    { in: ['named_imports', 'export_clause'], kinds: ['import_specifier', 'export_specifier'] },
    { in: ['object'], kinds: ['pair', 'method_definition', 'shorthand_property_identifier'] },
    {
      in: ['object_pattern'],
      kinds: ['shorthand_property_identifier_pattern', 'pair_pattern', 'object_assignment_pattern'],
    },
    { in: ['class_body', 'interface_body', 'object_type'], kinds: ['method_definition', ...SIGNATURES] },
    { in: ['class_body'], kinds: FIELDS, text: anyOf(FUNCTION_VALUE, INERT_VALUE) },
    {
      in: ['union_type'],
      kinds: ['literal_type', 'type_identifier', 'predefined_type', 'generic_type', 'object_type'],
    },
    { in: ['enum_body'], kinds: ['enum_assignment'], text: /=\s*['"]/ },
    { in: ['jsx_opening_element', 'jsx_self_closing_element'], kinds: ['jsx_attribute'] },
  ],
  definitions: {
    function_declaration: ['name'],
    generator_function_declaration: ['name'],
    class_declaration: ['name'],
    abstract_class_declaration: ['name'],
    interface_declaration: ['name'],
    type_alias_declaration: ['name'],
    enum_declaration: ['name'],
    enum_assignment: ['name'],
    variable_declarator: ['name'],
    method_definition: ['name'],
    field_definition: ['property'],
    public_field_definition: ['name'],
    property_signature: ['name'],
    method_signature: ['name', 'parameters'],
    pair: ['key'],
    jsx_attribute: ['0'],
    import_specifier: ['-1'],
    export_specifier: ['-1'],
    namespace_import: ['0'],
    import_clause: ['0'],
    shorthand_property_identifier: [],
    shorthand_property_identifier_pattern: [],
    switch_case: ['value'],
  },
  wrappers: [
    'export_statement',
    'lexical_declaration',
    'variable_declaration',
    'import_statement',
    'import_clause',
    'named_imports',
  ],
}
