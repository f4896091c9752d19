import type { CodeMap } from '../../../codemap/code-map.ts'
import { PROFILES } from '../../../codemap/extract/profiles.ts'
import { type Definition, isCall } from '../../../codemap/facts.ts'
import { familyOf, mappedLanguageOf } from '../../../codemap/languages.ts'
import { type Node, parserFor } from '../../../syntax/parser.ts'
import { plural } from '../../../text.ts'
import { logicAddress } from '../address.ts'
import { hasLogic } from '../architecture/code.ts'
import type { Drawing, Touched } from '../architecture/diagram.ts'
import { bodyOf, type Chart, leaving, linesOf } from './chart.ts'
import { CONSTRUCTS } from './constructs.ts'
import { GRAMMARS, rolesOf } from './grammar.ts'
import { type Setting, Walker } from './walker.ts'

const MOST_BOXES = 60
const DEPTHS = [12, 4, 3, 2, 1, 0]

/** One function as a flow graph, as deep as there is room for. `text` is that of its file. */
export async function logic(map: CodeMap, touched: Touched, definition: Definition, text: string): Promise<Drawing> {
  const language = mappedLanguageOf(definition.path)
  const grammar = GRAMMARS[familyOf(definition.path) ?? 'proto']
  const tree = language && grammar && (await parserFor(language)).parse(text)
  const nothing = { boxes: [], arrows: [], folded: [], notes: [] }
  if (!tree) return nothing
  try {
    const functions = new Set(Object.keys(PROFILES[language].functions))
    const node = functionAt(tree.rootNode, [...functions], definition)
    if (!node) return nothing
    const callIn = callFinder(map, touched, definition)
    const setting = { grammar, roles: rolesOf(grammar), functions, constructs: CONSTRUCTS, callIn }
    const draw = (depth: number): Chart => chartOf({ ...setting, depth }, node, definition, touched)
    return trimmed(draw(DEPTHS.find((depth) => draw(depth).boxes.length <= MOST_BOXES) ?? 0))
  } finally {
    tree.delete()
  }
}

function chartOf(setting: Setting, node: Node, definition: Definition, touched: Touched): Chart {
  const walker = new Walker(setting)
  const { chart } = walker
  const start = chart.add('start', definition.qualifiedName, node, [])
  start.changed = touched.definitions.has(definition.id)
  const loose = walker.walk(bodyOf(node), leaving(start))
  if (loose.length > 0) chart.add('return', 'end', node, loose).lines?.fill(linesOf(node)[1])
  for (const { label, loose: jump } of walker.gotos) {
    const target = walker.labels.get(label)
    if (target) chart.join(jump, target)
  }
  return chart
}

function trimmed({ boxes, arrows }: Chart): Drawing {
  const [kept, folded] = [boxes.slice(0, MOST_BOXES), boxes.slice(MOST_BOXES)]
  const ids = new Set(kept.map(({ id }) => id))
  const blocks = boxes.filter(({ kind }) => kind === 'folded').length
  return {
    boxes: kept,
    arrows: arrows.filter(({ from, to }) => ids.has(from) && ids.has(to)),
    folded,
    notes: [
      blocks > 0 && `${plural(blocks, 'nested block')} folded`,
      folded.length > 0 && `the last ${plural(folded.length, 'step')} not drawn`,
    ].filter((note) => note !== false),
  }
}

/** The largest function that starts inside the definition. */
function functionAt(root: Node, types: string[], { start, end }: Definition): Node | undefined {
  const [from, to] = [start, end].map(({ line, column }) => ({ row: line - 1, column }))
  return root
    .descendantsOfType(types, from, to)
    .filter(({ startPosition: { row, column } }) => (row - (start.line - 1) || column - start.column) >= 0)
    .sort((a, b) => b.endIndex - b.startIndex - (a.endIndex - a.startIndex))[0]
}

function callFinder(map: CodeMap, touched: Touched, { path, start, end }: Definition): Setting['callIn'] {
  const calls = map
    .edgesFrom(path)
    .filter(({ use, to }) => isCall(use) && hasLogic(to) && use.line >= start.line && use.line <= end.line)
  return ({ startPosition: first, endPosition: last }) => {
    const callee = calls.find(
      ({ use: { line, column } }) =>
        (line - 1 - first.row || column - first.column) >= 0 && (line - 1 - last.row || column - last.column) < 0,
    )?.to
    if (!callee) return undefined
    return {
      href: logicAddress(callee.id),
      about: `→ ${callee.qualifiedName}`,
      changed: touched.definitions.has(callee.id),
    }
  }
}
