// Read from the tree in hand: asking the code map would parse each file a second time.
import type { Node } from '../extract/tree.ts'

export interface Imports {
  /** The dotted name behind each local one. */
  names: Map<string, string>
  /** Modules whose every name is in scope. */
  wildcards: string[]
}

/** Stands for the project itself, as the owner of its own functions and variables. */
export const HERE = '<here>'

export const dotted = (module: string): string =>
  module.startsWith('.') ? HERE : module.replace(/^node:/, '').replace(/::|\//g, '.')

export function importsAmong(nodes: Node[]): Imports {
  const imports: Imports = { names: new Map(), wildcards: [] }
  for (const node of nodes) READERS.get(node.type)?.(node, imports)
  return imports
}

const unquoted = (node: Node | undefined): string => node?.text.slice(1, -1) ?? ''

/** `name`, or `name as alias`, taken from a module. */
function take(item: Node, module: string | undefined, { names }: Imports): void {
  const name = (item.child('name') ?? item.child('key') ?? item.child('path') ?? item).text
  const local = (item.child('alias') ?? item.child('value'))?.text ?? name.replace(/.*::/, '')
  names.set(local, [module, name === 'default' ? undefined : dotted(name)].filter(Boolean).join('.'))
}

function readStatement(node: Node, imports: Imports): void {
  const clause = node.parts.find(({ type }) => /^import_(?:require_)?clause$/.test(type))
  if (!clause) {
    for (const item of node.parts) if (item.type === 'aliased_import') take(item, undefined, imports)
    return
  }
  const module = dotted(unquoted(node.child('source') ?? clause.child('source')))
  for (const part of clause.parts) {
    if (part.type === 'named_imports') for (const item of part.parts) take(item, module, imports)
    else imports.names.set((part.parts[0] ?? part).text, module)
  }
}

function readFrom(node: Node, imports: Imports): void {
  const [from, ...items] = node.parts
  const module = dotted(from?.text ?? '')
  for (const item of items) {
    if (item.type === 'wildcard_import') imports.wildcards.push(module)
    else take(item, module, imports)
  }
}

function readRequire(node: Node, imports: Imports): void {
  const module = /^(?:require|await import)\(["']([^"']+)["']\)$/.exec(node.parent?.child('value')?.text ?? '')?.[1]
  if (module) for (const item of node.parts) take(item, dotted(module), imports)
}

function readGo(node: Node, { names }: Imports): void {
  const path = unquoted(node.child('path'))
  names.set(node.child('name')?.text ?? path.replace(/\/v\d+$/, '').replace(/.*\//, ''), dotted(path))
}

function readUse(item: Node | undefined, module: string | undefined, imports: Imports): void {
  const inner = item?.child('list')
  if (inner) for (const each of inner.parts) readUse(each, dotted(item?.child('path')?.text ?? ''), imports)
  else if (item?.type === 'scoped_identifier')
    take(item.child('name') as Node, dotted(item.child('path')?.text ?? ''), imports)
  else if (item) take(item, module, imports)
}

const READERS = new Map<string, (node: Node, imports: Imports) => void>([
  ['import_statement', readStatement],
  ['import_from_statement', readFrom],
  ['object_pattern', readRequire],
  ['import_spec', readGo],
  ['use_declaration', (node, imports) => readUse(node.child('argument'), undefined, imports)],
])
