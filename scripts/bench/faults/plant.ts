// Small faults found from the syntax alone, so that they owe nothing to the code map.
import { languageOf } from '../../../src/syntax/languages.ts'
import { type Node, parserFor } from '../../../src/syntax/parser.ts'

export interface Fault {
  path: string
  line: number
  start: number
  end: number
  replacement: string
}

const PAIRS = ['=== !==', '== !=', '< >=', '> <=', '&& ||', 'and or', '+ -', 'true false', 'True False']
const OPPOSITES = new Map(
  PAIRS.map((pair) => pair.split(' ') as [string, string]).flatMap(([a, b]) => [[a, b] as const, [b, a] as const]),
)

/** Every place in a JavaScript, TypeScript, Go or Python file where one of the faults fits. */
export async function possibleFaults(path: string, text: string): Promise<Fault[]> {
  const language = languageOf(path)
  if (language !== 'javascript' && language !== 'typescript' && language !== 'python' && language !== 'go') return []
  const visit = (node: Node): Fault[] => {
    const replacement = faulty(node, language === 'python')
    const place = { path, line: node.startPosition.row + 1, start: node.startIndex, end: node.endIndex }
    return [...(replacement ? [{ ...place, replacement }] : []), ...node.children.flatMap(visit)]
  }
  const tree = (await parserFor(language)).parse(text)
  return tree ? visit(tree.rootNode) : []
}

function faulty(node: Node, python: boolean): string | undefined {
  const { type, text, parent } = node
  if (parent?.childForFieldName('condition')?.equals(node)) return python ? `not (${text})` : `(!${text})`
  if (type === 'return_statement' && node.namedChildCount > 0) return python ? 'return None' : 'return null;'
  if (type === 'expression_statement' && /call|assignment/.test(node.firstChild?.type ?? ''))
    return python ? 'pass' : ';'
  if (/^\d+$/.test(text) && (type === 'number' || type === 'integer')) return String(Number(text) + 1)
  if (type === 'string' && /^(['"])[^'"]*\1$/.test(text)) return `${text[0]}X${text.slice(1)}`
  return node.childCount === 0 && !/string/.test(type) ? OPPOSITES.get(text) : undefined
}
