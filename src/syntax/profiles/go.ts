import { anyOf, CHARACTER, DOUBLE_QUOTED, INERT_VALUE, type Profile, SLASH_COMMENT } from '../profile.ts'

export const go: Profile = {
  comment: SLASH_COMMENT,
  string: anyOf(DOUBLE_QUOTED, CHARACTER, /`[^`]*`/),
  lists: [
    { in: ['import_spec_list'], kinds: ['import_spec'], text: /^(?!_\s)/ },
    { in: ['source_file'], kinds: ['import_declaration'], text: /^(?![\s\S]*\s_\s)/ },
    { in: ['source_file'], kinds: ['function_declaration'], text: /^(?!func init\()/ },
    { in: ['source_file'], kinds: ['method_declaration', 'type_declaration', 'const_declaration', 'var_declaration'] },
    // A constant without a value of its own, or one that uses iota, is numbered by its place.
    { in: ['const_declaration'], kinds: ['const_spec'], text: /^(?!.*\biota\b).*=/ },
    { in: ['var_spec_list'], kinds: ['var_spec'], text: anyOf(INERT_VALUE, /= (errors\.New|fmt\.Errorf)\(/) },
    { in: ['field_declaration_list', 'interface_type'], kinds: ['field_declaration', 'method_elem'] },
    { in: ['literal_value'], kinds: ['keyed_element'] },
    { in: ['literal_value'], kinds: ['literal_element'], after: /\n\s*\}$/ },
  ],
  definitions: {
    function_declaration: ['name'],
    method_declaration: /^func \((?:\w+ )?\*?(\w+).*?\) (\w+)/,
    method_elem: ['name'],
    type_spec: ['name'],
    const_spec: ['name'],
    var_spec: ['name'],
    field_declaration: ['name'],
    import_spec: /^([a-z]\w*) |([^/"]+)(?:\/v\d+)?"$/i,
    keyed_element: ['key'],
    expression_case: ['value'],
  },
  wrappers: ['type_declaration', 'const_declaration', 'var_declaration', 'var_spec_list'],
}
