import type { Definition, DefinitionKind, Family, Parameter, Route } from '../facts.ts'
import type { Reader } from './reader.ts'
import type { Owner } from './scope.ts'
import type { Selector } from './select.ts'
import type { Node } from './tree.ts'

type ByType<Row> = Record<string, Row | undefined>

/** What the extractor needs to know about one grammar. Tables are keyed by node type. */
export interface Profile {
  family: Family
  /** The first rule that applies and finds a name is used. */
  declarations: ByType<Rule | Rule[]>
  /** Everything that takes parameters, named or not. */
  functions: ByType<FunctionRule>
  parameters: ByType<ParameterRule>
  /** Expressions that have members: object literals, class expressions, Zig's structs. */
  objects?: ByType<{ kind?: DefinitionKind; bases?: Selector }>
  /** Type parameters, each of which stands for its bound. */
  generics?: ByType<{ name: Selector; bound?: Selector }>
  /** Where a method takes its object as an ordinary first parameter: the route to what that holds. */
  receiver?(method: Node, owner: Owner, definition?: Definition): (() => Route) | undefined
  /** Destructuring. A name that is not under one of these is bound to the whole value. */
  patterns?: ByType<PatternRule>
  expressions: ByType<Expression>
  /** Names that are not uses: labels, keys, named arguments. */
  labels?: ByType<Selector>
  /** Runs on entering a node, for what no table can say. `true` means that the node needs no more reading. */
  hooks?: ByType<(node: Node, reader: Reader) => unknown>
  /** What belongs to the one declaration inside it, such as `export`. */
  wrappers?: string[]
  /** Decorators, annotations and attributes. */
  decorators?: string[]
  blocks: string[]
  branches: string[]
  /** Branches that do not nest: cases, `elif`, `catch`. */
  arms: string[]
  loops: string[]
  /** Where `return` has its value. Given only where functions need not declare their result. */
  returns?: ByType<Selector>
  /** Arguments that hide the count, and those that have a name. */
  spreads?: string[]
  keywords?: ByType<Selector>
  /** What a method calls its own object, and its type. */
  self?: string
  selfType?: string
  /** A declaration hides outer names in its whole scope, not only below itself. */
  hoisted?: boolean
  /** `head` is the declaration up to its name. */
  isPublic(declared: { name: string; head: string; node: Node }): boolean
  /** Only what `exports` lists is public at the top level. */
  explicitExports?: boolean
  /** The text of a definition's documentation, where that is not the comment above it. */
  docstring?: Selector
  test?(declared: { name: string; decorators: string[]; kind: DefinitionKind; node: Node }): 'case' | 'suite' | false
}

export interface Rule {
  /**
   * `variable` and `constant` are definitions at the top level, fields in a type and plain locals elsewhere.
   * `local` is never a definition. `members` only says whose members follow, as Rust's `impl` does.
   */
  kind: DefinitionKind | 'local' | 'members'
  /** Each match is declared. */
  name: Selector
  when?(node: Node): unknown
  type?: Selector
  value?: Selector
  /** Steps from the value to what the name holds: `~` for a loop's variable. */
  via?: Route
  bases?: Selector
  /** The type of which it is a member, when that is declared elsewhere. */
  owner?: Selector
  /** It declares the name only if nothing else has. */
  assigns?: boolean
}

export interface FunctionRule {
  parameters: Selector
  result?: Selector
  /** Defaults to the field `body`. */
  body?: Selector
  /** It has no `this` of its own. */
  closure?: boolean
}

export interface ParameterRule {
  /** Each match is a parameter. Without one, the node is a single parameter with no name. */
  name: Selector
  type?: Selector
  /** Its default. */
  value?: Selector
  kind?: Parameter['kind'] | ((node: Node) => Parameter['kind'] | 'receiver' | 'none' | undefined)
}

export interface PatternRule {
  inner: Selector
  /** The member that it takes. */
  key?: Selector
  /** The inner patterns take elements by position, or something that cannot be followed. */
  takes?: 'positions' | 'unknown'
}

export type Expression =
  | { is: 'name' | 'self' | 'super' | 'literal' }
  | { is: 'member'; object: Selector; name: Selector }
  /** With `object`, the node is the member access too. */
  | { is: 'call' | 'new'; callee: Selector; object?: Selector; arguments: Selector }
  /** `same`: it has the value of the first of these that is known. `typed`: a cast. `element`: indexing. */
  | { is: 'same' | 'typed' | 'element' | 'list'; of: Selector }

export const NAME: Expression = { is: 'name' }
export const LITERAL: Expression = { is: 'literal' }
export const same = (of: Selector): Expression => ({ is: 'same', of })
export const typed = (of: Selector): Expression => ({ is: 'typed', of })
export const element = (of: Selector): Expression => ({ is: 'element', of })
export const member = (object: Selector, name: Selector): Expression => ({ is: 'member', object, name })

export const words = (text: string): string[] => text.trim().split(/\s+/)

/** One row for each of several node types. */
export const each = <Row>(types: string, row: Row): Record<string, Row> =>
  Object.fromEntries(words(types).map((type) => [type, row]))
