import { anyOf, CHARACTER, DOUBLE_QUOTED, INERT_VALUE, type Profile, SLASH_COMMENT } from '../profile.ts'

const SCOPES = ['translation_unit', 'declaration_list', 'preproc_ifdef', 'preproc_if', 'preproc_else']
const PROTOTYPE = /^(?!virtual\b)[^=(]*\([^{]*$/

/** C and C++. Data members and virtual functions are not listed: their order is the binary layout. */
export const c: Profile = {
  comment: SLASH_COMMENT,
  string: anyOf(/\bR"(?<fence>\w*)\([\s\S]*?\)\k<fence>"/, DOUBLE_QUOTED, CHARACTER),
  lists: [
    { in: SCOPES, kinds: ['preproc_include', 'preproc_function_def', 'function_definition', 'template_declaration'] },
    // A macro without a value is a switch for what follows it.
    { in: SCOPES, kinds: ['preproc_def'], text: /^#\s*define\s+\w+[ \t]+\S/ },
    {
      in: SCOPES,
      kinds: ['type_definition', 'struct_specifier', 'class_specifier', 'alias_declaration', 'using_declaration'],
    },
    { in: SCOPES, kinds: ['declaration'], text: anyOf(PROTOTYPE, INERT_VALUE) },
    { in: ['field_declaration_list'], kinds: ['function_definition', 'template_declaration'], text: /^(?!virtual\b)/ },
    {
      in: ['field_declaration_list'],
      kinds: ['field_declaration', 'declaration'],
      text: /^(?!virtual\b)[^=(]*\((?!\*)/,
    },
    { in: ['initializer_list'], kinds: ['initializer_pair'], text: /^\[/ },
  ],
  definitions: {
    function_definition: ['declarator'],
    field_declaration: ['declarator'],
    type_definition: ['declarator'],
    init_declarator: ['declarator'],
    struct_specifier: ['name'],
    class_specifier: ['name'],
    enumerator: ['name'],
    initializer_pair: ['designator'],
    preproc_def: ['name'],
    preproc_function_def: ['name'],
    preproc_include: ['path'],
    case_statement: ['value'],
  },
  wrappers: ['declaration'],
}
