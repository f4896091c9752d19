// How each construct steers execution.
import type { Node } from '../../../syntax/parser.ts'
import { bodyOf, brief, heading, type Loose, leaving, partsOf } from './chart.ts'
import type { Role } from './grammar.ts'
import type { Construct, JumpTarget, Walker } from './walker.ts'

const ENDLESS = /^(?:'\w+: )?(?:loop|for|for ?\( ?; ?; ?\)|while ?\(?(?:true|True|1)\)?)$/
const CATCH_ALL = /^(?:default|else|_|case _)$/
const ARM_SEPARATORS = [':', '=>', '->']

/** With Python's `elif`, which is one of several alternatives. */
function branch(walker: Walker, node: Node, loose: Loose[], later: Node[] = []): Loose[] {
  const conditionEnd = node.childForFieldName('condition')?.endIndex ?? 0
  const [consequence, ...alternatives] = partsOf(node).filter(({ startIndex }) => startIndex >= conditionEnd)
  const box = walker.box('branch', node, loose, consequence)
  const taken = walker.walk(consequence, leaving(box, 'yes'))
  const [next, ...rest] = [...alternatives, ...later]
  const refused = leaving(box, 'no')
  return [...taken, ...(next && rest.length > 0 ? branch(walker, next, refused, rest) : walker.walk(next, refused))]
}

const loop: Construct = (walker, node, loose) => {
  const body = bodyOf(node)
  const box = walker.box('loop', node, loose, body)
  const { after, breaks, continues } = within(walker, node, true, () => walker.walk(body, leaving(box)))
  walker.chart.join([...after, ...continues].map(dashed), box)
  const otherwise = partsOf(node).find(({ type }) => type === 'else_clause')
  return [...(ENDLESS.test(box.label) ? [] : walker.walk(otherwise, leaving(box, 'done'))), ...breaks]
}

const doLoop: Construct = (walker, node, loose) => {
  const start = walker.chart.add('loop', 'do', node, loose)
  const { after, breaks, continues } = within(walker, node, true, () => walker.walk(bodyOf(node), leaving(start)))
  const condition = node.childForFieldName('condition') ?? node
  const test = walker.chart.add('branch', `while ${condition.text}`, condition, [...after, ...continues])
  walker.chart.join(leaving(test, 'yes').map(dashed), start)
  return [...leaving(test, 'no'), ...breaks]
}

const choice: Construct = (walker, node, loose) => {
  const { fallsThrough = '', exhaustive } = walker.setting.grammar
  const body = node.childForFieldName('body')
  const arms = partsOf(body ?? node).filter((part) => walker.roleOf(part) === 'arm')
  const box = walker.box('branch', node, loose, body ?? arms[0])
  let isCovered = node.type === exhaustive
  const { after, breaks } = within(walker, node, false, () => {
    const ended: Loose[] = []
    let falling: Loose[] = []
    for (const arm of arms) {
      const separator = arm.children.findLast(({ type }) => ARM_SEPARATORS.includes(type))
      const label = brief(heading(arm, separator))
      isCovered ||= CATCH_ALL.test(label)
      const statements = partsOf(arm).filter(({ startIndex }) => startIndex >= (separator?.endIndex ?? 0))
      falling = walker.walkAll(statements, [...falling, ...leaving(box, label.replace(/^case /, ''))])
      if (!fallsThrough.split(' ').includes(arm.type)) ended.push(...falling.splice(0))
    }
    return [...ended, ...falling]
  })
  return [...after, ...breaks, ...(isCovered ? [] : leaving(box, 'otherwise'))]
}

const attempt: Construct = (walker, node, loose) => {
  const [parts, body] = [partsOf(node), node.childForFieldName('body')]
  const box = walker.box('try', node, loose, body)
  const otherwise = parts.find(({ type }) => type === 'else_clause')
  const succeeded = walker.walk(otherwise, walker.walk(body, leaving(box)))
  const caught = parts
    .filter((part) => walker.roleOf(part) === 'catch')
    .flatMap((handler) => {
      const start = walker.box('try', handler, leaving(box, 'throws').map(dashed), bodyOf(handler))
      return walker.walk(bodyOf(handler), leaving(start))
    })
  const ends = [...succeeded, ...caught]
  const last = parts.find((part) => walker.roleOf(part) === 'finally')
  if (!last) return ends
  const always = walker.box('try', last, ends.length > 0 ? ends : leaving(box, 'always').map(dashed), bodyOf(last))
  const after = walker.walk(bodyOf(last), leaving(always))
  return ends.length > 0 ? after : []
}

const exit =
  (kind: string): Construct =>
  (walker, node, loose) => {
    walker.expression(kind, node, loose)
    return []
  }

const jump =
  (way: 'breaks' | 'continues'): Construct =>
  (walker, node, loose) => {
    const name = wordsOf(node.text)[1]
    const takesSwitch = way === 'breaks' && walker.setting.grammar.breaksSwitch
    const target =
      walker.targets.findLast((each) => name && each.name === name) ??
      walker.targets.findLast(({ isLoop }) => isLoop || takesSwitch)
    target?.[way].push(...(target.isLoop ? leaving(walker.box('jump', node, loose)) : loose))
    return target ? [] : leaving(walker.box('jump', node, loose))
  }

export const CONSTRUCTS: Partial<Record<Role, Construct>> = {
  block: (walker, node, loose) => walker.walkAll(partsOf(node), loose),
  scope: (walker, node, loose) => walker.walk(bodyOf(node), leaving(walker.box('call', node, loose, bodyOf(node)))),
  label(walker, node, loose) {
    const [name, ...statements] = partsOf(node)
    const box = walker.box('jump', node, loose, statements[0])
    walker.labels.set(name?.text ?? '', box)
    return walker.walkAll(statements, leaving(box))
  },
  goto(walker, node, loose) {
    walker.gotos.push({ label: wordsOf(node.text)[1] ?? '', loose: leaving(walker.box('jump', node, loose)) })
    return []
  },
  if: branch,
  loop,
  do: doLoop,
  switch: choice,
  try: attempt,
  return: exit('return'),
  throw: exit('throw'),
  break: jump('breaks'),
  continue: jump('continues'),
}

function within(walker: Walker, node: Node, isLoop: boolean, draw: () => Loose[]): JumpTarget & { after: Loose[] } {
  // A label stands before the loop, or in Rust is its first part.
  const labelled = node.parent && walker.roleOf(node.parent) === 'label' ? node.parent : node
  const target = { name: wordsOf(labelled.firstChild?.text ?? '')[0], isLoop, breaks: [], continues: [] }
  walker.targets.push(target)
  const after = draw()
  walker.targets.pop()
  return { ...target, after }
}

const wordsOf = (text: string): string[] => text.match(/\w+/g) ?? []

const dashed = (arrow: Loose): Loose => ({ ...arrow, dashed: true })
