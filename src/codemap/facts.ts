// What one file says about itself. Lines count from 1; columns count UTF-16 units from 0, after any byte-order mark.
import type { Language } from '../syntax/languages.ts'

/** Languages whose files can name each other's definitions. */
export type Family = 'javascript' | 'python' | 'go' | 'rust' | 'java' | 'c' | 'csharp' | 'zig' | 'proto'

export interface FileFacts {
  path: string
  language: Language
  family: Family
  lines: number
  /** The path is that of a test, a fixture or a test's helper. */
  isTest: boolean
  /** The package or namespace that the file declares. */
  namespace?: string
  /** In source order: a definition comes before those inside it. */
  definitions: Definition[]
  imports: Import[]
  /** JavaScript and TypeScript only. Elsewhere a module offers its top-level names. */
  exports: Export[]
  /** It assigns to `module.exports` or `exports`. */
  commonJs?: boolean
  /** Names may be exported in a way that cannot be read: by a loop, a spread, a macro or `__getattr__`. */
  openExports?: boolean
  uses: Use[]
  notes: Note[]
  annotations: Annotation[]
  /** A `ccc:skip` comment withdraws the whole file. */
  skip?: boolean
  /** Where the grammar could not follow, at most twenty places. Empty when the file parsed cleanly. */
  errors: Position[]
}

export interface Position {
  line: number
  column: number
}

/**
 * How to reach a value, for the resolver: a head and steps, joined by dots.
 * A head is a name, `@3` (this file's definition 3), `^3` (its import 3), `!` (built in) or `?` (not known).
 * A step is a member's name, `()` (call it), `#` (a value of that type), `<` (its base types), `=` (its constructor),
 * `*` or `%` (a list or a map of it), `[]` (an element), `~` (what a loop over it gives) or `[1]` (that part of a pair).
 */
export type Route = string

export type DefinitionKind =
  | 'function'
  | 'method'
  | 'constructor'
  | 'class'
  | 'interface'
  | 'enum'
  | 'type'
  | 'module'
  | 'constant'
  | 'variable'
  | 'field'
  | 'macro'
  /** A test or suite that is a call or a block, named by its title. */
  | 'test'

/** `line` and `column` are those of the name. */
export interface Definition extends Position {
  /** `path#Outer.name`, with `~2` for a repeat. It survives edits that keep the name. */
  id: string
  path: string
  /** Its place in the file's `definitions`. */
  index: number
  name: string
  /** `Outer.name`. */
  qualifiedName: string
  kind: DefinitionKind
  /** The type, object or inline module of which it is a member. */
  owner?: string
  /** The package or namespace around it. */
  namespace?: string
  /** It is declared in a function or an expression, so no other code can name it. */
  local?: boolean
  /** The index of the definition that holds it in the text. */
  parent?: number
  /** The whole declaration, with `export`, decorators and attributes, without its comment. */
  start: Position
  end: Position
  /** Other files may use it. */
  exported: boolean
  /** The declaration up to its body, on one line. */
  signature: string
  /** What a caller passes, so without `self` or `this`. Absent when it is not a function. */
  parameters?: Parameter[]
  /** Calls need not fit `parameters`: it has overload signatures, is a getter or setter, or reads `arguments`. */
  looseArity?: boolean
  /** A getter, setter or property: it runs when it is read or written. */
  accessor?: boolean
  /** A prototype, or an abstract or interface method. */
  bodiless?: boolean
  /** Decorators, annotations and attributes, by name: `app.route`, `Override`. */
  decorators?: string[]
  /** The first sentence of its documentation. */
  doc?: string
  /** Of its tokens, nested definitions included. Comments and layout do not count. */
  hash: string
  /** The same without nested definitions: a class whose method was edited keeps it. */
  ownHash: string
  /** 1 + branches + loops + short-circuit operators, without nested definitions. */
  complexity: number
  /** The deepest nesting of branches and loops, and of loops alone. */
  nesting: number
  loopDepth: number
  /** A runner collects it. For kind `test`, `name` is the title and `parent` leads through the suites. */
  test?: 'case' | 'suite'
  /** The title is computed or is a pattern, so a runner cannot be asked for it by name. */
  computedTitle?: boolean
  /** Withdrawn by a `ccc:skip` comment. */
  skip?: boolean
  /** A variable's value, or what a function returns. */
  value?: Route
  /** What a type extends, implements, embeds or stands for. */
  bases?: Route[]
}

export interface Parameter {
  name: string
  /** `rest` takes any further positional arguments, `keywords` any further named ones. */
  kind: 'required' | 'optional' | 'rest' | 'keywords'
  keywordOnly?: boolean
}

/** One imported name, or one module imported whole. The position is that of `name`, or else of the module. */
export interface Import extends Position {
  /** The module as written: `./util.js`, `..models`, `crate::a`, `java.util`. */
  source: string
  /** The name taken from it, `default` included. Absent when the module itself is imported. */
  name?: string
  /** What this file calls it. */
  local?: string
  /** Every name of the module comes into scope or, with `reexport`, is passed on. */
  wildcard?: boolean
  reexport?: boolean
  typeOnly?: boolean
  /** `require()` or `import()`: a missing name is undefined there, and no error. */
  dynamic?: boolean
  /** Under a `try` or a condition, so the code may expect it to fail. */
  guarded?: boolean
  /** The index of the definition that holds it. */
  within?: number
}

export interface Export extends Position {
  /** `default` for the default export, and `=` for the value of `module.exports`. */
  name: string
  route: Route
}

/** A name that is not a plain local variable. The position is that of `name`. */
export interface Use extends Position {
  name: string
  kind: 'call' | 'new' | 'read' | 'type' | 'import'
  /** The receiver or qualifier as written, cut to 60 characters: `this.repo` in `this.repo.find()`. */
  qualifier?: string
  /** The index of the innermost definition around it. Absent in top-level code. */
  within?: number
  /** Positional arguments of a call. Absent when a spread hides the count. */
  argumentCount?: number
  /** The names of its named arguments. */
  keywords?: string[]
  route: Route
}

export interface Note {
  marker: 'TODO' | 'FIXME' | 'XXX' | 'HACK' | 'BUG' | 'NOTE' | 'SAFETY'
  text: string
  line: number
  within?: number
}

/** A `ccc:serves` or `ccc:calls` comment. */
export interface Annotation {
  direction: 'serves' | 'calls'
  transport?: string
  /** As written, trimmed. Compare keys in lower case. */
  key: string
  line: number
  /** The index of the definition that it is in or stands above. */
  within?: number
}

/** Whether a definition has code that runs when it is called. */
export const isCallable = ({ parameters, kind }: Definition): boolean => parameters !== undefined || kind === 'test'

export const isType = ({ kind }: Pick<Definition, 'kind'>): boolean =>
  kind === 'class' || kind === 'interface' || kind === 'enum' || kind === 'type'

export const isCall = ({ kind }: Use): boolean => kind === 'call' || kind === 'new'
