// Each question to a tree-sitter node crosses into WebAssembly, so the tree is copied once and read in JavaScript.
import type { Tree } from '../../syntax/parser.ts'
import type { Route } from '../facts.ts'
import type { Scope } from './scope.ts'

/** Deeper syntax is kept as one token, which lets every later pass recurse. */
const MAX_DEPTH = 500
const NO_CHILDREN: Node[] = []

export class Node {
  type: string
  field: string | undefined = undefined
  parent: Node | undefined = undefined
  /** Keywords and punctuation too; never comments. */
  children: Node[] = NO_CHILDREN
  named = true
  readonly source: string
  start: number
  end: number
  /** The scope that it was met in. */
  scope: Scope | undefined = undefined
  /** Set where a route cannot be read off the syntax, and as a memo. */
  route: Route | undefined = undefined
  /** A name that is declared here or already recorded, and so is not a use. */
  settled = false
  /** An expression that a definition has been made of. */
  claimed = false
  /** The type that a comment gives it. */
  documented: Node | undefined = undefined

  constructor(type: string, source: string, start: number, end: number) {
    this.type = type
    this.source = source
    this.start = start
    this.end = end
  }

  get text(): string {
    return this.source.slice(this.start, this.end)
  }

  get parts(): Node[] {
    return this.children.filter((child) => child.named)
  }

  child(field: string): Node | undefined {
    return this.children.find((child) => child.field === field)
  }

  /** Whether a child is this keyword, or of this type. */
  has(type: string): boolean {
    return this.children.some((child) => child.type === type)
  }

  adopt(child: Node, field?: string): Node {
    child.parent = this
    child.field = field
    if (this.children === NO_CHILDREN) this.children = [child]
    else this.children.push(child)
    return this
  }
}

export interface Syntax {
  root: Node
  comments: Node[]
  /** Some of it lay too deep to be copied. */
  cut: boolean
}

export function copyTree(tree: Tree, source: string): Syntax {
  const { language } = tree
  const cursor = tree.walk()
  const named: boolean[] = []
  const comments: Node[] = []
  let cut = false
  const copy = (parent: Node | undefined, depth: number): Node => {
    const id = cursor.nodeTypeId
    const node = new Node(language.types[id] ?? 'ERROR', source, cursor.startIndex, cursor.endIndex)
    node.named = named[id] ??= cursor.nodeIsNamed
    if (node.named && node.type.endsWith('comment')) {
      comments.push(node)
      return node
    }
    parent?.adopt(node, node.named ? (cursor.currentFieldName ?? undefined) : undefined)
    cut ||= depth === MAX_DEPTH
    if (node.named && depth < MAX_DEPTH && cursor.gotoFirstChild()) {
      do copy(node, depth + 1)
      while (cursor.gotoNextSibling())
      cursor.gotoParent()
    }
    return node
  }
  try {
    return { root: copy(undefined, 0), comments, cut }
  } finally {
    cursor.delete()
  }
}
