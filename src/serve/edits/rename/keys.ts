// The map records no use at the key of a literal. Where the literal's type is written beside it, that tells.
import type { Node } from '../../../syntax/parser.ts'

/** The node types from a key up to the literal, and where that names its type. */
const LITERALS: [path: RegExp, type: (literal: Node) => Node | null][] = [
  [/^literal_element keyed_element literal_value composite_literal\b/, (literal) => literal.childForFieldName('type')],
  [
    /^(?:shorthand_)?field_initializer field_initializer_list struct_expression\b/,
    (literal) => literal.childForFieldName('name'),
  ],
  [/^field_pattern struct_pattern\b/, (literal) => literal.childForFieldName('type')],
  [/^keyword_argument argument_list call\b/, (call) => call.childForFieldName('function')],
  [
    /^(?:pair |method_definition )?object variable_declarator\b/,
    (literal) => literal.childForFieldName('type')?.lastChild ?? null,
  ],
  [/^(?:pair |method_definition )?object (?:as|satisfies)_expression\b/, (literal) => literal.lastChild],
]

/** The last word of the type that is written for the literal of which this is a key: `Config` in `pkg.Config{Key: 1}`. */
export function typeOfKey(key: Node): Node | undefined {
  const outer: Node[] = []
  for (let node = key.parent; node && outer.length < 4; node = node.parent) outer.push(node)
  const isFirst = ({ type, startIndex }: Node): boolean =>
    !/pair|keyed|keyword|initializer$|field_pattern/.test(type) || startIndex === key.startIndex
  const path = outer.map(({ type }) => type).join(' ')
  for (const [pattern, typeOf] of LITERALS) {
    const steps = outer.slice(0, pattern.exec(path)?.[0].split(' ').length ?? 0)
    let type = steps.length > 0 && steps.every(isFirst) ? typeOf(steps.at(-1) as Node) : null
    while (type && /^(?:qualified|scoped|nested|generic|attribute)/.test(type.type)) {
      type = type.type.startsWith('generic') ? type.firstChild : type.lastChild
    }
    if (type?.type.endsWith('identifier')) return type
  }
  return undefined
}

/** In Go, a key is a plain identifier that only the literal's type tells from a value. */
export const isGoKey = ({ parent }: Node): boolean =>
  parent?.parent?.type === 'keyed_element' && parent.previousSibling === null
