import type { Definition, DefinitionKind } from '../facts.ts'
import { summarise } from './comments.ts'
import type { Reader } from './reader.ts'
import type { Scope } from './scope.ts'
import { first, unquoted } from './select.ts'
import type { Node } from './tree.ts'

export interface Declared {
  node: Node
  nameNode: Node
  /** When it is not the text of `nameNode`. */
  name?: string
  kind: DefinitionKind
  /** Where the signature ends. */
  body?: Node
  owner?: string
  /** Where it is declared, if not in the current scope. */
  scope?: Scope
  /** It is a statement of the function around it, as `this.x = 1` is, and takes nothing away from that. */
  inline?: boolean
}

const MAX_HEAD = 1000

/** Adds a definition to the file. Routes, parameters and measures are filled in by the caller. */
export function define(reader: Reader, declared: Declared): Definition {
  const { profile, facts } = reader
  const { node, nameNode, name = nameNode.text, kind, owner, body, scope = reader.scope } = declared
  const span = spanOf(reader, node)
  const [start, whole] = [(span[0] as Node).start, span.at(-1) as Node]
  const decoratorNodes = decoratorsOf(reader, span, node)
  const decorators = decoratorNodes.flatMap(({ text }) => /[\p{L}_][\p{L}\p{N}_.:]*/u.exec(text) ?? [])
  const headStart = Math.max(
    whole.start,
    ...decoratorNodes.map(({ end }) => end).filter((end) => end <= nameNode.start),
  )
  const upTo = (end: number): string => node.source.slice(headStart, Math.min(end, headStart + MAX_HEAD))
  const docstring = first(node, profile.docstring)
  const doc = docstring ? unquoted(docstring) : textOf(reader.comments.above(start))
  const definition = {
    index: facts.definitions.length,
    name,
    kind,
    owner,
    parent: scope.within?.index,
    namespace: scope.namespace || undefined,
    ...reader.positionOf(nameNode.start),
    start: reader.positionOf(start),
    end: reader.positionOf(whole.end),
    exported: !scope.isLocal && profile.isPublic({ name, head: upTo(nameNode.start), node }),
    signature: upTo(body?.start ?? node.end)
      .replace(/\s+/g, ' ')
      .replace(/^ | ?(?:[=:;{,]|=>|:=|::)? ?$/g, ''),
    decorators: decorators.length > 0 ? decorators : undefined,
    doc: doc ? summarise(doc) : undefined,
    complexity: 1,
    nesting: 0,
    loopDepth: 0,
    test: kind === 'test' ? 'case' : profile.test?.({ name, decorators, kind, node }) || undefined,
    local: (scope.isLocal && !owner) || undefined,
  } as Definition
  nameNode.settled = true
  facts.definitions.push(definition)
  reader.spans.push(declared.inline ? [nameNode] : span)
  return definition
}

/** The node with the wrappers that hold only it. */
export function outermost({ profile }: Reader, node: Node): Node {
  let whole = node
  for (let outer = whole.parent; outer && profile.wrappers?.includes(outer.type); outer = whole.parent) {
    if (outer.children.some((child) => child !== whole && child.type === whole.type)) break
    whole = outer
  }
  return whole
}

/** The whole declaration, after any decorators that the grammar makes its siblings. */
function spanOf(reader: Reader, node: Node): Node[] {
  const whole = outermost(reader, node)
  return [...(reader.decoratorsBefore.get(whole) ?? []), whole]
}

function decoratorsOf({ profile }: Reader, span: Node[], node: Node): Node[] {
  const whole = span.at(-1) as Node
  const near = [...span, ...whole.children, ...(whole === node ? [] : node.children)]
  const candidates = near.flatMap((child) => (child.type === 'modifiers' ? child.children : child))
  return candidates.filter(({ type }) => profile.decorators?.includes(type))
}

const textOf = (comments: Node[]): string => {
  const last = comments.at(-1)?.text ?? ''
  return last.startsWith('/*') ? last : comments.map(({ text }) => text.trimEnd()).join('\n')
}
