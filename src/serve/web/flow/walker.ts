// Follows a function's statements in the order in which they run.
import type { Node } from '../../../syntax/parser.ts'
import { plural } from '../../../text.ts'
import type { Box } from '../architecture/diagram.ts'
import { bodyOf, Chart, heading, type Loose, leaving, linesOf, partsOf } from './chart.ts'
import type { FlowGrammar, Role } from './grammar.ts'

/** What `break` or `continue` can name. */
export interface JumpTarget {
  name?: string
  isLoop: boolean
  breaks: Loose[]
  continues: Loose[]
}

export type Construct = (walker: Walker, node: Node, loose: Loose[]) => Loose[]

export interface Setting {
  grammar: FlowGrammar
  roles: Map<string, Role>
  /** The node types that take parameters. */
  functions: Set<string>
  constructs: Partial<Record<Role, Construct>>
  /** What lies deeper than this is folded into one box. */
  depth: number
  /** The first function of this repository that a statement calls. */
  callIn(node: Node): Pick<Box, 'href' | 'about' | 'changed'> | undefined
}

const NESTING: (Role | undefined)[] = ['if', 'loop', 'do', 'switch', 'try']

export class Walker {
  readonly chart = new Chart()
  readonly setting: Setting
  targets: JumpTarget[] = []
  readonly labels = new Map<string, Box>()
  readonly gotos: { label: string; loose: Loose[] }[] = []
  #depth = 0
  #run?: { box: Box; more: number }

  constructor(setting: Setting) {
    this.setting = setting
  }

  roleOf = (node: Node): Role | undefined => this.setting.roles.get(node.type)

  /** Draws a statement, and gives the arrows that run on past it. */
  walk(node: Node | null | undefined, loose: Loose[]): Loose[] {
    if (!node) return loose
    const role = this.roleOf(node)
    const construct = role && this.setting.constructs[role]
    if (!construct) return this.#statement(node, loose)
    // `else if` is a sibling to the reader, whatever the grammar says.
    const isChained = role === 'if' && /^(?:else_clause|if_statement)$/.test(node.parent?.type ?? '')
    if (!NESTING.includes(role) || isChained) return construct(this, node, loose)
    return this.#nested(node, loose, () => construct(this, node, loose))
  }

  walkAll = (nodes: Node[], loose: Loose[]): Loose[] => nodes.reduce((open, node) => this.walk(node, open), loose)

  /** A box for a statement or heading that ends where `end` begins, linked to what it calls. */
  box(kind: string, node: Node, loose: Loose[], end?: Node | null): Box {
    const box = this.chart.add(kind, heading(node, end), node, loose)
    const parts = end ? partsOf(node).filter(({ endIndex }) => endIndex <= end.startIndex) : [node]
    return Object.assign(box, parts.map(this.setting.callIn).find(Boolean))
  }

  /** Like `box`, after the branches inside its expressions and with its closures beside it. */
  expression(kind: string, node: Node, loose: Loose[]): Box {
    const inner = this.#innerOf(node)
    const closures = inner.filter((each) => this.setting.functions.has(each.type))
    const branches = inner.filter((each) => NESTING.includes(this.roleOf(each)))
    const box = this.box(kind, node, this.walkAll(branches, loose), inner[0] && (bodyOf(inner[0]) ?? inner[0]))
    if (inner.length > 0) box.label += ' …'
    for (const closure of closures) {
      const [aside, outer] = [[{ from: box.id, label: 'closure', dashed: true }], this.targets]
      this.targets = []
      this.#nested(closure, aside, () => this.walk(bodyOf(closure), aside))
      this.targets = outer
    }
    return box
  }

  #statement(node: Node, loose: Loose[]): Loose[] {
    const parts = partsOf(node)
    if (node.type === 'expression_statement' && parts.length === 1 && parts.every(this.roleOf))
      return this.walkAll(parts, loose)
    const isDocstring = parts.length === 1 && parts[0]?.type === 'string' && node.type === 'expression_statement'
    if (isDocstring || node.type === 'string') return loose
    if (this.setting.functions.has(node.type) && node.childForFieldName('name'))
      return leaving(this.box('step', node, loose, bodyOf(node)))
    const isPlain = !this.setting.callIn(node) && this.#innerOf(node).length === 0
    if (!isPlain) return leaving(this.expression('call', node, loose))
    // A run of statements that call nothing of ours shares a box.
    const run = this.#run
    if (run?.box.lines && loose.length === 1 && loose[0]?.from === run.box.id) {
      run.box.about = `and ${plural(++run.more, 'more statement')}`
      run.box.lines[1] = linesOf(node)[1]
      return loose
    }
    this.#run = { box: this.box('step', node, loose), more: 0 }
    return leaving(this.#run.box)
  }

  #nested(node: Node, loose: Loose[], draw: () => Loose[]): Loose[] {
    if (this.#depth >= this.setting.depth) {
      const [first, last] = linesOf(node)
      const box = this.chart.add('folded', node.text.split('\n', 1)[0] ?? '', node, loose)
      box.about = `${plural(last - first + 1, 'line')} folded`
      return leaving(box)
    }
    this.#depth++
    const after = draw()
    this.#depth--
    return after
  }

  /** The outermost branches, loops and closures with a block inside an expression. */
  #innerOf(node: Node): Node[] {
    return partsOf(node).flatMap((part) => {
      if (!this.setting.functions.has(part.type))
        return NESTING.includes(this.roleOf(part)) ? part : this.#innerOf(part)
      const body = bodyOf(part)
      return body && this.roleOf(body) ? part : []
    })
  }
}
