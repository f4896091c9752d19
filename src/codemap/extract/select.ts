import type { Node } from './tree.ts'

/**
 * A way from a node to others. Steps are joined by `/`: a field's name, `:type`, `*` (named children), a position among
 * them (`0`, `-1`), `.`, `..` and `documented`.
 * `a,b` takes both paths, and `a|b` takes the first that finds anything.
 */
export type Selector = string | Finder
type Finder = (node: Node) => Node[]

const compiled = new Map<string, Finder>()

export function all(node: Node, selector: Selector | undefined): Node[] {
  if (typeof selector !== 'string') return selector?.(node) ?? []
  const find = compiled.get(selector) ?? compile(selector)
  return find(node)
}

export const first = (node: Node, selector: Selector | undefined): Node | undefined => all(node, selector)[0]

/** The nearest node around this one that has one of these types. */
export function enclosing(node: Node, ...types: string[]): Node | undefined {
  let outer = node.parent
  while (outer && !types.includes(outer.type)) outer = outer.parent
  return outer
}

/** A string literal's content. */
export const unquoted = (node: Node): string => node.text.replace(/^[a-z]{0,2}["'`<]+|["'`>]+$/gi, '')

function compile(selector: string): Finder {
  const find = finderOf(selector)
  compiled.set(selector, find)
  return find
}

function finderOf(selector: string): Finder {
  const [, head = '', joint, tail = ''] =
    /^(.*?)(\|)(.*)/.exec(selector) ?? /^(.*?)(,)(.*)/.exec(selector) ?? /^(.*?)(\/)(.*)/.exec(selector) ?? []
  if (!joint) return stepOf(selector)
  const [left, right] = [finderOf(head), finderOf(tail)]
  if (joint === '/') {
    return (node) => {
      // `flatMap` is slow, and a step seldom finds several.
      const found = left(node)
      return found.length > 1 ? found.flatMap(right) : found[0] ? right(found[0]) : found
    }
  }
  if (joint === ',') return (node) => [...left(node), ...right(node)]
  return (node) => {
    const found = left(node)
    return found.length > 0 ? found : right(node)
  }
}

function stepOf(step: string): Finder {
  if (step === '.') return (node) => [node]
  if (step === '..') return ({ parent }) => (parent ? [parent] : [])
  if (step === 'documented') return ({ documented }) => (documented ? [documented] : [])
  if (step === '*') return (node) => node.parts
  if (/^-?\d$/.test(step)) return (node) => node.parts.slice(Number(step), Number(step) + 1 || undefined)
  const type = step.slice(1)
  if (step.startsWith(':')) return (node) => node.children.filter((child) => child.type === type)
  return ({ children }) => {
    // The most used step: `filter` would reserve room for 17.
    let found: Node[] | undefined
    for (const child of children) if (child.field === step && !found?.push(child)) found = [child]
    return found ?? []
  }
}
